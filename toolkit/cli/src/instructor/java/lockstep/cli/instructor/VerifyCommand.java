package lockstep.cli.instructor;

import java.util.List;
import lockstep.authoring.mutation.MutationReport;
import lockstep.authoring.mutation.MutationTester;
import lockstep.authoring.verify.CourseVerifier;
import lockstep.authoring.verify.VerificationReport;
import lockstep.cli.command.CourseCommand;
import lockstep.cli.command.DatabaseOption;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.ExerciseDefinition;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = {
      "Verify starters, solutions, mistakes and alternatives.",
      "Each starter must fail every step, each solution and alternative must pass, and each"
          + " mistake must fail the check that it names. With --db, only starters and solutions"
          + " run."
    })
final class VerifyCommand extends CourseCommand {
  @Parameters(arity = "0..1", paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private @Nullable String selection;

  @Option(
      names = "--mutate",
      description =
          "Instead, run the checks on generated mutants of each solution, and list the survivors.")
  private boolean mutate;

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Override
  public Integer call() throws InterruptedException {
    List<ExerciseDefinition> exercises = selectExercises(selection);
    requireSolutions("verify", exercises);
    downloadLibraries(exercises);
    DatabaseEngine engine = database.connectEngine();
    if (mutate) {
      return testMutants(exercises, engine);
    }
    CourseVerifier verifier = new CourseVerifier(getCourse());
    List<VerificationReport> reports =
        (engine instanceof DatabaseServer ? verifier.withDatabaseServer(engine) : verifier)
            .verify(exercises, report -> printReport(report, engine));
    long verifiedCount = reports.stream().filter(report -> report.problems().isEmpty()).count();
    print(
        new StyledText()
            .addLine()
            .addLine(
                "%d of %s verified%s."
                    .formatted(
                        verifiedCount,
                        StyledText.formatCount(reports.size(), "exercise"),
                        engine instanceof DatabaseServer ? " on " + engine.getProductName() : "")));
    return verifiedCount == reports.size() ? EXIT_OK : EXIT_CHECKS_FAILED;
  }

  private int testMutants(List<ExerciseDefinition> exercises, DatabaseEngine engine)
      throws InterruptedException {
    if (engine instanceof DatabaseServer) {
      throw new LockstepException(
          "--mutate cannot be combined with --db, because grading uses H2.");
    }
    List<MutationReport> reports =
        MutationTester.testExercises(
            getCourse(),
            exercises,
            report -> print(MutationFormatter.formatReport(getCourse(), report)));
    print(MutationFormatter.formatTotal(reports));
    return reports.stream().allMatch(MutationReport::isPassed) ? EXIT_OK : EXIT_CHECKS_FAILED;
  }

  private synchronized void printReport(VerificationReport report, DatabaseEngine engine) {
    String variantCounts =
        " (%s, %s)"
            .formatted(
                StyledText.formatCount(report.mistakeCount(), "mistake"),
                StyledText.formatCount(report.alternativeCount(), "alternative"));
    StyledText text =
        new StyledText()
            .addLine(
                report.problems().isEmpty()
                    ? TextStyle.SUCCESS.apply("passed  ")
                    : TextStyle.FAILURE.apply("FAILED  "),
                ResultFormatter.formatTitle(report.exercise()),
                TextStyle.FAINT.apply(engine instanceof DatabaseServer ? "" : variantCounts));
    report.problems().forEach(problem -> text.addBlock(4, TextStyle.PLAIN, problem).addLine());
    print(text);
  }
}
