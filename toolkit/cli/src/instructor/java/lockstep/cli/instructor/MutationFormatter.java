package lockstep.cli.instructor;

import java.util.List;
import java.util.function.ToIntFunction;
import lockstep.authoring.mutation.EquivalentMutantsFile;
import lockstep.authoring.mutation.Mutant;
import lockstep.authoring.mutation.MutationReport;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.Course;

/** Formats the output of {@code verify --mutate}. */
final class MutationFormatter {
  private MutationFormatter() {}

  static StyledText formatReport(Course course, MutationReport report) {
    StyledText text =
        new StyledText()
            .addLine(
                report.isPassed()
                    ? TextStyle.SUCCESS.apply("passed  ")
                    : TextStyle.FAILURE.apply("FAILED  "),
                ResultFormatter.formatTitle(report.exercise()),
                TextStyle.FAINT.apply(" (" + formatCounts(List.of(report)) + ")"));
    report.problems().forEach(problem -> text.addBlock(4, TextStyle.PLAIN, problem).addLine());
    if (!report.survivors().isEmpty()) {
      text.addLine(
              "    Add a check that fails for each of these mutants. If a mutant is also a correct solution,")
          .addLine(
              "    copy its entry to "
                  + EquivalentMutantsFile.getRelativePath(course, report.exercise())
                  + " and write the reason.")
          .addLine();
    }
    for (MutationReport.Survivor survivor : report.survivors()) {
      Mutant mutant = survivor.mutant();
      String file =
          course.toRelativePath(
              course.getModuleOf(report.exercise()).solutionsDirectory().resolve(mutant.path()));
      text.addLine(
          TextStyle.WARNING.apply("    survived  "),
          TextStyle.PLAIN.apply(file + ":" + mutant.line()));
      survivor
          .incompleteCheckId()
          .ifPresent(id -> text.addLine("    The search of " + id + " was incomplete."));
      text.addBlock(
              6,
              TextStyle.PLAIN,
              EquivalentMutantsFile.formatEntry(report.exercise(), mutant.key()))
          .addLine();
    }
    return text;
  }

  static StyledText formatTotal(List<MutationReport> reports) {
    return new StyledText()
        .addLine()
        .addLine(formatCounts(reports) + ".")
        .addLine(
            TextStyle.FAINT.apply(
                "Killed by a time limit: %d. Results from the cache: %d."
                    .formatted(
                        sumCounts(reports, MutationReport::timedOutCount),
                        sumCounts(reports, MutationReport::cachedCount))));
  }

  private static String formatCounts(List<MutationReport> reports) {
    return "%s: %d killed, %d equivalent, %d survived"
        .formatted(
            StyledText.formatCount(sumCounts(reports, MutationReport::getMutantCount), "mutant"),
            sumCounts(reports, MutationReport::killedCount),
            sumCounts(reports, MutationReport::equivalentCount),
            sumCounts(reports, report -> report.survivors().size()));
  }

  private static int sumCounts(
      List<MutationReport> reports, ToIntFunction<MutationReport> counter) {
    return reports.stream().mapToInt(counter).sum();
  }
}
