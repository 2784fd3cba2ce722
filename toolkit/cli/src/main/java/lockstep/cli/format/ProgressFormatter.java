package lockstep.cli.format;

import java.util.List;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Formats exercise progress and hints. */
public final class ProgressFormatter {
  private ProgressFormatter() {}

  public static String formatDownloadNotice(CourseModule module) {
    return "Downloading the libraries of " + module.name() + " (once)...";
  }

  /** Explains why the exercises of {@code module} were not checked, and how to check them. */
  public static String formatDeferral(CourseModule module) {
    return "Module %1$02d was not checked, because you have not started it and it needs libraries of its own. To check it, run %2$s check %1$02d"
        .formatted(module.number(), StyledText.LAUNCHER);
  }

  /**
   * Formats one line per exercise, grouped by module.
   *
   * @param currentExerciseId the exercise to prefix with ">", or null for none
   */
  public static StyledText formatList(
      Course course, List<ExerciseProgress> progressList, @Nullable String currentExerciseId) {
    int idWidth =
        progressList.stream().mapToInt(entry -> entry.exercise().id().length()).max().orElse(1);
    int titleWidth =
        progressList.stream().mapToInt(entry -> entry.exercise().title().length()).max().orElse(1);
    StyledText text = new StyledText();
    String lastModule = null;
    for (ExerciseProgress progress : progressList) {
      ExerciseDefinition exercise = progress.exercise();
      if (!exercise.moduleName().equals(lastModule)) {
        CourseModule module = course.getModuleOf(exercise);
        text.addLine(
            TextStyle.BOLD_TEXT.apply("%02d %s".formatted(module.number(), module.title())));
        lastModule = exercise.moduleName();
      }
      String rowFormat = "%-" + idWidth + "s  %-" + titleWidth + "s %3d/%-3d  ";
      text.addLine(
          TextStyle.HIGHLIGHT.apply(exercise.id().equals(currentExerciseId) ? "> " : "  "),
          TextStyle.PLAIN.apply(
              rowFormat.formatted(
                  exercise.id(), exercise.title(), progress.getPoints(), exercise.getMaxPoints())),
          formatStatus(progress));
    }
    return text.addLine().addLine(formatTotal(progressList));
  }

  public static String formatTotal(List<ExerciseProgress> progressList) {
    return "%d of %s solved, %d of %s."
        .formatted(
            progressList.stream().filter(ExerciseProgress::isSolved).count(),
            StyledText.formatCount(progressList.size(), "exercise"),
            progressList.stream().mapToInt(ExerciseProgress::getPoints).sum(),
            ResultFormatter.formatPoints(
                progressList.stream().mapToInt(entry -> entry.exercise().getMaxPoints()).sum()));
  }

  /** Warns that a failure may be caused by a prerequisite. Empty if all are solved. */
  public static StyledText formatUnsolvedPrerequisites(
      ExerciseDefinition exercise, List<ExerciseProgress> prerequisites, int indent) {
    List<String> unsolvedIds =
        prerequisites.stream()
            .filter(progress -> !progress.isSolved())
            .map(progress -> progress.exercise().id())
            .toList();
    return unsolvedIds.isEmpty()
        ? new StyledText()
        : new StyledText()
            .addBlock(
                indent,
                TextStyle.WARNING,
                "Pass %s first: exercise %s uses that code."
                    .formatted(String.join(", ", unsolvedIds), exercise.id()))
            .addLine();
  }

  /** Formats the first {@code revealedCount} hints of {@code step}. */
  public static StyledText formatHints(ExerciseStep step, int revealedCount) {
    StyledText text = new StyledText();
    if (step.hints().isEmpty()) {
      return text.addLine().addLine(TextStyle.WARNING.apply("  This step has no hints."));
    }
    for (int number = 1; number <= revealedCount; number++) {
      text.addLine()
          .addLine(
              TextStyle.WARNING.apply("  Hint %d of %d".formatted(number, step.hints().size())))
          .addBlock(4, TextStyle.PLAIN, step.hints().get(number - 1).stripIndent());
    }
    return text;
  }

  private static AttributedString formatStatus(ExerciseProgress progress) {
    if (progress.isSolved()) {
      return TextStyle.SUCCESS.apply("solved");
    }
    if (progress.passedSteps().isEmpty()) {
      return TextStyle.FAINT.apply("to do");
    }
    if (!progress.upToDate()) {
      return TextStyle.WARNING.apply("changed: check it again");
    }
    int stepCount = progress.exercise().steps().size();
    return TextStyle.WARNING.apply(
        "%d of %d steps".formatted(progress.passedSteps().size(), stepCount));
  }
}
