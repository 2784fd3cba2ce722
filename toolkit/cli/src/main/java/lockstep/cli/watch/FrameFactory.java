package lockstep.cli.watch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.course.ModuleLibraries;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Creates the frame for each state of watch mode. */
final class FrameFactory {
  private static final AttributedString EMPTY = AttributedString.EMPTY;
  private static final AttributedString EXERCISE_KEY_HELP =
      formatKeyHelp("h hint", "r run again", "s skip", "l list", "q quit");
  private static final AttributedString IDLE_KEY_HELP =
      formatKeyHelp("r run again", "l list", "q quit");
  private static final int MAX_PASSED_LINES = 3;
  private static final int LIST_CONTEXT_LINES = 6;

  private FrameFactory() {}

  /** Creates the frame for an exercise that has no result yet. */
  static ScreenFrame createStartFrame(
      Course course, ExerciseDefinition exercise, List<ExerciseResult> recentlyPassed) {
    StyledText body = formatPassed(recentlyPassed).append(formatFilesToEdit(course, exercise));
    CourseModule module = course.getModuleOf(exercise);
    if (ModuleLibraries.of(module).needsDownload()) {
      body.addLine().addLine("  " + ProgressFormatter.formatDownloadNotice(module));
    }
    return new ScreenFrame(ResultFormatter.formatTitle(exercise), EMPTY, body, 0, EXERCISE_KEY_HELP)
        .withBusyStatus(0);
  }

  /** Creates the frame with the first failure of an exercise and the revealed hints. */
  static ScreenFrame createFailureFrame(
      ExerciseSelector selector,
      ExerciseResult result,
      List<ExerciseResult> recentlyPassed,
      StyledText hints)
      throws IOException {
    ExerciseDefinition exercise = result.exercise();
    StyledText body =
        formatPassed(recentlyPassed)
            .append(
                ProgressFormatter.formatUnsolvedPrerequisites(
                    exercise, selector.getProgressStore().getPrerequisiteProgress(exercise), 2))
            .append(formatFilesToEdit(selector.getCourse(), exercise))
            .addLine();
    Optional<ExerciseStep> failedStep =
        ExerciseProgress.from(result)
            .findFirstUnpassedStep()
            .filter(step -> result.buildError().isEmpty());
    failedStep.ifPresent(step -> body.append(formatSteps(result, step)));
    body.append(ResultFormatter.formatFirstFailure(result));
    if (result.findFirstFailure().flatMap(CheckResult::raceTrace).isPresent()) {
      body.append(
          formatLectureCommand(
              selector.getCourse().getModuleOf(exercise),
              "  Run ",
              " to try other schedules in a browser."));
    }
    for (AttributedString line :
        ResultFormatter.formatDatabaseNote(selector.getDatabaseEngine(), List.of(result))
            .getLines()) {
      body.addLine(TextStyle.PLAIN.apply("  "), line);
    }
    String titleSuffix =
        failedStep
            .map(step -> "step %d of %d".formatted(step.number(), exercise.steps().size()))
            .orElse("");
    return new ScreenFrame(
        ResultFormatter.formatTitle(exercise),
        TextStyle.PLAIN.apply(titleSuffix),
        body.append(hints),
        0,
        EXERCISE_KEY_HELP);
  }

  /** Creates the frame with the timeline of a solved exercise whose solution is a schedule. */
  static ScreenFrame createTimelineFrame(ExerciseResult result) {
    StyledText body =
        new StyledText()
            .addLine()
            .addLine(TextStyle.PLAIN.apply("  "), ResultFormatter.formatSummary(result))
            .append(ResultFormatter.formatTimelines(result))
            .append(ResultFormatter.formatExplanation(result));
    AttributedString keyHelp = formatKeyHelp("n next exercise", "l list", "q quit");
    return new ScreenFrame(ResultFormatter.formatTitle(result.exercise()), EMPTY, body, 0, keyHelp);
  }

  static ScreenFrame createAllSolvedFrame(
      ExerciseSelector selector, List<ExerciseResult> recentlyPassed) throws IOException {
    StyledText body =
        formatPassed(recentlyPassed)
            .addLine("  " + ProgressFormatter.formatTotal(selector.getProgress()))
            .addLine()
            .addLine(
                "  To submit:     " + StyledText.LAUNCHER + " pack " + selector.formatSelection());
    selector
        .findNextAfterSelection()
        .ifPresent(
            next -> body.addLine("  To continue:   " + StyledText.LAUNCHER + " " + next.id()));
    return new ScreenFrame(TextStyle.SUCCESS.apply("All solved"), EMPTY, body, 0, IDLE_KEY_HELP);
  }

  static ScreenFrame createListFrame(
      Course course, List<ExerciseProgress> progressList, @Nullable String currentExerciseId) {
    StyledText body =
        new StyledText()
            .addLine()
            .append(ProgressFormatter.formatList(course, progressList, currentExerciseId));
    int currentLineIndex = body.indexOfLine(">");
    return new ScreenFrame(
        TextStyle.BOLD_TEXT.apply("Progress"),
        EMPTY,
        body,
        currentLineIndex - LIST_CONTEXT_LINES,
        formatKeyHelp("l back", "q quit"));
  }

  /** Creates the frame for an error outside student code, such as an invalid manifest. */
  static ScreenFrame createErrorFrame(String message) {
    StyledText body = new StyledText().addLine().addBlock(2, TextStyle.PLAIN, message);
    return new ScreenFrame(TextStyle.FAILURE.apply("Cannot check"), EMPTY, body, 0, IDLE_KEY_HELP);
  }

  private static StyledText formatPassed(List<ExerciseResult> results) {
    StyledText text = new StyledText().addLine();
    for (ExerciseResult result :
        results.subList(Math.max(0, results.size() - MAX_PASSED_LINES), results.size())) {
      text.addLine(TextStyle.PLAIN.apply("  "), ResultFormatter.formatSummary(result));
    }
    if (results.size() == 1) {
      text.append(ResultFormatter.formatExplanation(results.getFirst()));
    } else if (results.size() > 1
        && results.stream().anyMatch(result -> result.exercise().explanation().isPresent())) {
      // Several explanations would push the next exercise off the screen.
      text.addLine(
          TextStyle.FAINT.apply(
              "  To read why an exercise works, run " + StyledText.LAUNCHER + " check ID."));
    }
    return results.isEmpty() ? text : text.addLine();
  }

  private static StyledText formatFilesToEdit(Course course, ExerciseDefinition exercise) {
    StyledText text = new StyledText();
    CourseModule module = course.getModuleOf(exercise);
    if (module.exercises().getFirst().equals(exercise)) {
      text.addLine(
          TextStyle.FAINT.apply("  Read "),
          TextStyle.HIGHLIGHT.apply(module.name() + "/README.md"));
      text.append(
          formatLectureCommand(
              module, "  Run  ", " for the web application and the race explorer."));
    }
    List<String> paths =
        exercise.files().stream().map(file -> course.toRelativePath(file.workingCopy())).toList();
    exercise
        .directory()
        .ifPresent(
            owned ->
                text.addLine(
                    TextStyle.FAINT.apply("  Add your own files to "),
                    TextStyle.HIGHLIGHT.apply(module.name() + "/" + owned.path())));
    if (paths.size() == 1) {
      return text.addLine(
          TextStyle.FAINT.apply("  Edit "), TextStyle.HIGHLIGHT.apply(paths.getFirst()));
    }
    // A label before each path would often wrap onto a line of its own.
    text.addLine(TextStyle.FAINT.apply("  Edit these files:"));
    paths.forEach(path -> text.addLine(TextStyle.HIGHLIGHT.apply("  " + path)));
    return text;
  }

  /** Empty if the module has no application, which the lecture server requires. */
  private static StyledText formatLectureCommand(
      CourseModule module, String prefix, String suffix) {
    return module.application().isEmpty()
        ? new StyledText()
        : new StyledText()
            .addLine(
                TextStyle.FAINT.apply(prefix),
                TextStyle.HIGHLIGHT.apply(
                    "%s lecture %02d".formatted(StyledText.LAUNCHER, module.number())),
                TextStyle.FAINT.apply(suffix));
  }

  /** Formats the passed steps, and the number of the first failed check in {@code failedStep}. */
  private static StyledText formatSteps(ExerciseResult result, ExerciseStep failedStep) {
    StyledText text = new StyledText();
    for (ExerciseStep step : result.exercise().steps().subList(0, failedStep.number() - 1)) {
      text.addLine(TextStyle.SUCCESS.apply("  passed  "), TextStyle.PLAIN.apply(step.title()));
    }
    List<CheckResult> checks =
        result.checks().stream().filter(check -> check.step() == failedStep.number()).toList();
    long checkNumber = checks.stream().takeWhile(CheckResult::isPassed).count() + 1;
    return text.addLine(
        TextStyle.WARNING.apply("  step %-3d".formatted(failedStep.number())),
        TextStyle.PLAIN.apply(failedStep.title()),
        TextStyle.FAINT.apply(" (check %d of %d)".formatted(checkNumber, checks.size())));
  }

  private static AttributedString formatKeyHelp(String... labels) {
    List<AttributedString> parts = new ArrayList<>();
    for (String label : labels) {
      parts.add(TextStyle.HIGHLIGHT.apply((parts.isEmpty() ? "  " : "   ") + label.charAt(0)));
      parts.add(TextStyle.PLAIN.apply(label.substring(1)));
    }
    return AttributedString.join(EMPTY, parts);
  }
}
