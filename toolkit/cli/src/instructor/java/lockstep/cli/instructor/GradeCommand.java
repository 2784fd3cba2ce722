package lockstep.cli.instructor;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.cli.command.CourseCommand;
import lockstep.cli.format.StyledText;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.GradingRequest;
import lockstep.grader.GradingRun;
import lockstep.grader.GradingSummary;
import lockstep.grader.gradebook.Gradebook;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.store.GradingOutputDirectory;
import lockstep.io.LockstepException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "grade",
    description = {
      "Grade submissions, and write grades and feedback.",
      "A later run with the same DIR adds to it and grades only what has changed. See docs/grading.md."
    })
final class GradeCommand extends CourseCommand {
  @Parameters(
      paramLabel = "INPUT",
      description =
          "A download from a learning platform, or a directory with one directory or zip per student.")
  private Path input = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The output directory for grades, feedback and records.")
  private Path outputDirectory = Path.of("");

  @Option(names = "--only", paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private @Nullable String selection;

  @Option(
      names = "--gradebook",
      paramLabel = "FILE",
      description = "Your gradebook as CSV. The grades are written to a copy.")
  private @Nullable Path gradebook;

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The gradebook column to write the grades to.")
  private @Nullable String column;

  @Option(
      names = "--out-of",
      paramLabel = "N",
      description = "The maximum of that column, if the gradebook does not specify it.")
  private @Nullable BigDecimal columnMaximum;

  @Option(
      names = "--replace-grades",
      description = "Also replace grades in that column that Lockstep did not write.")
  private boolean replaceGrades;

  @Option(
      names = "--ids",
      paramLabel = "FILE",
      description = "The students of group or unidentified submissions. Default: ids.csv in DIR.")
  private @Nullable Path idsFile;

  @Option(
      names = "--overrides",
      paramLabel = "FILE",
      description = "More overrides, in addition to overrides*.csv in DIR. Repeatable.")
  private List<Path> overrideFiles = new ArrayList<>();

  @Option(
      names = "--due",
      paramLabel = "TIME",
      description = "The due date, such as \"2026-10-09 23:59\", or none.")
  private @Nullable String due;

  @Option(
      names = "--late-penalty",
      paramLabel = "RULE",
      description = "A share of the maximum: 20%%, 10%%/day or none. Default: none.")
  private @Nullable String latePenalty;

  @Option(
      names = "--forget",
      paramLabel = "ITEM",
      description = "A student id or a file of an earlier run that no longer applies. Repeatable.")
  private List<String> forgottenItems = new ArrayList<>();

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Number of submissions to grade in parallel. Default: one per core, up to 8.")
  private int jobCount = GradingRequest.DEFAULT_JOB_COUNT;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<ExerciseDefinition> exercises = selectExercises(selection);
    requireSolutions("grade", exercises);
    if (jobCount < 1) {
      throw new LockstepException("--jobs must be at least 1, but was " + jobCount + ".");
    }
    if (columnMaximum != null && columnMaximum.signum() <= 0) {
      throw new LockstepException(
          "--out-of must be greater than 0, but was " + columnMaximum + ".");
    }
    GradingRequest request =
        new GradingRequest(
            input,
            outputDirectory,
            selection == null ? List.of() : exercises,
            readGradebook(),
            Optional.ofNullable(idsFile),
            overrideFiles,
            Optional.ofNullable(due),
            Optional.ofNullable(latePenalty),
            forgottenItems,
            jobCount);
    GradingSummary summary;
    try (GradingProgressBar progressBar =
        new GradingProgressBar(getContext().err(), getContext().terminal())) {
      summary = GradingRun.gradeClass(getCourse(), request, progressBar);
    }
    print(GradingFormatter.formatSummary(summary, request));
    int errorCount = summary.grades().filterByStatus(GradingStatus.ERROR).size();
    if (errorCount > 0) {
      throw new LockstepException(
          StyledText.formatCount(errorCount, "submission")
              + " failed with an internal grader error. Run the command again to retry.");
    }
    return EXIT_OK;
  }

  private Optional<Gradebook> readGradebook() throws IOException {
    if (gradebook == null && column == null && columnMaximum == null && !replaceGrades) {
      return Optional.empty();
    }
    if (gradebook == null || column == null) {
      throw new LockstepException(
          "Writing a gradebook requires both --gradebook FILE and --column NAME.");
    }
    Path outputGradebook = outputDirectory.resolve(GradingOutputDirectory.GRADEBOOK_FILE);
    if (Files.exists(outputGradebook) && Files.isSameFile(outputGradebook, gradebook)) {
      throw new LockstepException(
          gradebook + " is the output of the last run. Pass the platform's export to --gradebook.");
    }
    return Optional.of(
        Gradebook.read(gradebook, column, Optional.ofNullable(columnMaximum))
            .withReplacement(replaceGrades));
  }
}
