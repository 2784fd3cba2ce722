package lockstep.cli.instructor;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.grader.GradingRequest;
import lockstep.grader.GradingSummary;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.Lateness;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.overrides.OverrideFiles;
import lockstep.grader.store.GradingOutputDirectory;

/**
 * Formats the summary of a grading run: errors, review reasons, changed grades and output files.
 */
final class GradingFormatter {
  private GradingFormatter() {}

  static StyledText formatSummary(GradingSummary summary, GradingRequest request) {
    ClassGrades grades = summary.grades();
    StyledText text = new StyledText();
    addSection(
        text,
        TextStyle.FAILURE,
        "Could not be graded",
        formatCauses(grades.filterByStatus(GradingStatus.ERROR)));
    addSection(
        text,
        TextStyle.WARNING,
        "Needs review",
        formatCauses(grades.filterByStatus(GradingStatus.NEEDS_REVIEW)));
    addSection(text, TextStyle.WARNING, "Late", formatLateness(summary));
    addSection(text, TextStyle.WARNING, "Notes", summary.notes());
    addSection(
        text,
        TextStyle.BOLD_TEXT,
        "Identical code (no grade is changed)",
        formatIdenticalCode(summary));
    summary
        .gradeChanges()
        .ifPresent(
            changes ->
                addSection(
                    text,
                    TextStyle.BOLD_TEXT,
                    "Since the last run",
                    changes.isEmpty() ? List.of("No grades changed.") : changes));
    String counts =
        Stream.of(GradingStatus.values())
            .filter(
                status ->
                    status == GradingStatus.GRADED || !grades.filterByStatus(status).isEmpty())
            .map(status -> grades.filterByStatus(status).size() + " " + status.getLabel())
            .collect(joining(", "));
    text.addLine("The input is " + summary.inputDescription() + ".");
    text.addLine(
        TextStyle.BOLD_TEXT.apply(
            StyledText.formatCount(grades.grades().size(), "student") + ": " + counts + "."),
        TextStyle.FAINT.apply(" " + describeExecution(summary)));
    addFileLine(
        text, "Grades", request.outputDirectory().resolve(GradingOutputDirectory.GRADES_FILE));
    request
        .gradebook()
        .ifPresent(
            gradebook ->
                addFileLine(
                    text,
                    "Gradebook",
                    request.outputDirectory().resolve(GradingOutputDirectory.GRADEBOOK_FILE)));
    addFileLine(
        text, "Feedback", request.outputDirectory().resolve(GradingOutputDirectory.FEEDBACK_FILE));
    addFileLine(
        text, "Report", request.outputDirectory().resolve(GradingOutputDirectory.REPORT_FILE));
    addFileLine(text, "Overrides", request.outputDirectory().resolve(OverrideFiles.DEFAULT_FILE));
    return text;
  }

  private static List<String> formatLateness(GradingSummary summary) {
    List<String> lines = new ArrayList<>();
    for (StudentGrade grade : summary.grades().grades()) {
      Lateness lateness = grade.lateness();
      if (lateness != null) {
        lines.add(grade.formatStudent() + ": " + lateness.formatWithPenalty());
      }
    }
    if (!lines.isEmpty()) {
      lines.add(summary.latePolicy().formatDescription());
    }
    return lines;
  }

  private static List<String> formatIdenticalCode(GradingSummary summary) {
    long studentCount =
        summary.identicalCode().stream()
            .flatMap(match -> match.studentIds().stream())
            .distinct()
            .count();
    return studentCount == 0
        ? List.of()
        : List.of(
            "Code of %s equals the course's solution or another submission. The report has the list and the JPlag command."
                .formatted(StyledText.formatCount(studentCount, "student")));
  }

  private static String describeExecution(GradingSummary summary) {
    if (summary.executedCount() == 0) {
      return "No submission needed to be run.";
    }
    return "Ran %s %s bubblewrap."
        .formatted(
            StyledText.formatCount(summary.executedCount(), "submission"),
            summary.sandboxed() ? "inside" : "without");
  }

  private static List<String> formatCauses(List<StudentGrade> grades) {
    return grades.stream().map(grade -> grade.formatStudent() + ": " + grade.cause()).toList();
  }

  private static void addSection(
      StyledText text, TextStyle style, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      text.addLine(style.apply(heading));
      lines.forEach(line -> text.addBlock(2, TextStyle.PLAIN, line));
      text.addLine();
    }
  }

  private static void addFileLine(StyledText text, String label, Path path) {
    text.addLine("  %-10s %s".formatted(label, path));
  }
}
