package lockstep.cli.format;

import java.util.ArrayList;
import java.util.List;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.CheckResult;
import lockstep.runner.CheckResult.Outcome;
import lockstep.runner.ExerciseResult;
import lockstep.runner.RaceTrace;
import org.jline.utils.AttributedString;

/** Formats the result of checking an exercise. */
public final class ResultFormatter {
  private static final int MAX_OUTPUT_LINES = 20;

  private ResultFormatter() {}

  public static AttributedString formatTitle(ExerciseDefinition exercise) {
    return TextStyle.BOLD_TEXT.apply(exercise.id() + " " + exercise.title());
  }

  /** Formats the status, title and points as one line. */
  public static AttributedString formatSummary(ExerciseResult result) {
    ExerciseDefinition exercise = result.exercise();
    return AttributedString.join(
        AttributedString.EMPTY,
        formatLabel(getOverallOutcome(result)),
        formatTitle(exercise),
        TextStyle.FAINT.apply(
            " (%d of %s)".formatted(result.getPoints(), formatPoints(exercise.getMaxPoints()))));
  }

  /** Formats all checks by step, followed by the first failure or by all failures. */
  public static StyledText formatChecks(ExerciseResult result, boolean includeAllFailures) {
    StyledText text = new StyledText().addLine(formatTitle(result.exercise()));
    if (result.buildError().isPresent()) {
      return text.append(formatFirstFailure(result));
    }
    for (ExerciseStep step : result.exercise().steps()) {
      text.addLine("  Step %d: %s".formatted(step.number(), step.title()));
      result.checks().stream()
          .filter(check -> check.step() == step.number())
          .forEach(check -> text.addLine(TextStyle.PLAIN.apply("    "), formatOutcome(check)));
    }
    result.checks().stream()
        .filter(CheckResult::isFailed)
        .limit(includeAllFailures ? Long.MAX_VALUE : 1)
        .forEach(check -> text.addLine().append(formatFailure(result.exercise(), check)));
    return result.isPassed()
        ? text.append(formatTimelines(result)).append(formatExplanation(result))
        : text;
  }

  /**
   * Formats the timelines that the checks printed, if the solution of the exercise is a schedule.
   */
  public static StyledText formatTimelines(ExerciseResult result) {
    StyledText text = new StyledText();
    result.checks().stream()
        .filter(check -> result.exercise().solutionIsSchedule() && !check.output().isBlank())
        .forEach(check -> text.addLine().addBlock(2, TextStyle.PLAIN, check.output()));
    return text;
  }

  /** Formats the explanation of an exercise that passed. Empty if it failed or has none. */
  public static StyledText formatExplanation(ExerciseResult result) {
    StyledText text = new StyledText();
    result
        .exercise()
        .explanation()
        .filter(explanation -> result.isPassed())
        .ifPresent(
            explanation ->
                text.addLine()
                    .addLine(TextStyle.BOLD_TEXT.apply("  Why it works"))
                    .addBlock(4, TextStyle.PLAIN, explanation));
    return text;
  }

  /** Formats the build error or the first failed check. Empty if the exercise passed. */
  public static StyledText formatFirstFailure(ExerciseResult result) {
    if (result.buildError().isPresent()) {
      return new StyledText()
          .addLine(
              TextStyle.FAILURE.apply("  FAILED  "),
              TextStyle.BOLD_TEXT.apply("the checks could not run"))
          .addLine()
          .addBlock(2, TextStyle.PLAIN, result.buildError().get());
    }
    return result
        .findFirstFailure()
        .map(check -> formatFailure(result.exercise(), check))
        .orElseGet(StyledText::new);
  }

  /** Formats the result of a replay, which contains only the replayed check. */
  public static StyledText formatReplay(ExerciseResult result) {
    StyledText text =
        new StyledText().addLine(formatTitle(result.exercise())).append(formatFirstFailure(result));
    result.checks().stream()
        .filter(CheckResult::isPassed)
        .forEach(check -> text.addLine(TextStyle.PLAIN.apply("  "), formatOutcome(check)));
    return text;
  }

  /**
   * Names the database server; empty for H2. Replay commands omit the URL, which may contain a
   * password, so this note says that they need {@code --db}.
   */
  public static StyledText formatDatabaseNote(DatabaseEngine engine, List<ExerciseResult> results) {
    if (!(engine instanceof DatabaseServer)) {
      return new StyledText();
    }
    boolean replayable =
        results.stream()
            .flatMap(result -> result.checks().stream())
            .anyMatch(check -> check.raceTrace().isPresent());
    return new StyledText()
        .addLine(
            TextStyle.FAINT.apply(
                "Checked on "
                    + engine.getProductName()
                    + (replayable ? ". A replay needs the same --db." : ".")));
  }

  public static String formatTotal(List<ExerciseResult> results) {
    return ProgressFormatter.formatTotal(results.stream().map(ExerciseProgress::from).toList());
  }

  static String formatPoints(int points) {
    return StyledText.formatCount(points, "point");
  }

  private static AttributedString formatOutcome(CheckResult check) {
    String searchSummary = check.searchSummary().map(summary -> " (" + summary + ")").orElse("");
    return AttributedString.join(
        TextStyle.PLAIN.apply(check.name()),
        formatLabel(check.outcome()),
        TextStyle.FAINT.apply(searchSummary));
  }

  private static AttributedString formatLabel(Outcome outcome) {
    return switch (outcome) {
      case PASSED -> TextStyle.SUCCESS.apply("passed  ");
      case FAILED, STOPPED, LOST -> TextStyle.FAILURE.apply("FAILED  ");
      case INCOMPLETE -> TextStyle.WARNING.apply("INCOMPLETE  ");
      case NOT_RUN -> TextStyle.FAINT.apply("not run ");
    };
  }

  /** Returns INCOMPLETE only if every check that ran and did not pass is incomplete. */
  private static Outcome getOverallOutcome(ExerciseResult result) {
    if (result.isPassed()) {
      return Outcome.PASSED;
    }
    List<CheckResult> failed = result.checks().stream().filter(CheckResult::isFailed).toList();
    return !failed.isEmpty() && failed.stream().allMatch(CheckResult::isIncomplete)
        ? Outcome.INCOMPLETE
        : Outcome.FAILED;
  }

  private static StyledText formatFailure(ExerciseDefinition exercise, CheckResult check) {
    return new StyledText()
        .addLine(
            TextStyle.PLAIN.apply("  "),
            formatLabel(check.outcome()),
            TextStyle.BOLD_TEXT.apply(check.name()))
        .addLine()
        .append(
            check
                .raceTrace()
                .map(trace -> formatRaceFailure(exercise, check.message(), trace))
                .orElseGet(() -> new StyledText().addBlock(2, TextStyle.PLAIN, check.message())))
        .append(formatOutput(check.output()));
  }

  /** Puts the first paragraph of the message above the timeline, where a small window shows it. */
  private static StyledText formatRaceFailure(
      ExerciseDefinition exercise, String message, RaceTrace trace) {
    List<String> paragraphs = new ArrayList<>(List.of(message.stripTrailing().split("\n\n", 2)));
    paragraphs.add(1, trace.timeline().toString());
    return new StyledText()
        .addBlock(2, TextStyle.PLAIN, String.join("\n\n", paragraphs))
        .addLine()
        .addLine(
            TextStyle.FAINT.apply(
                "  Replay: %s check %s --replay %s"
                    .formatted(StyledText.LAUNCHER, exercise.id(), trace.replayToken())));
  }

  private static StyledText formatOutput(String output) {
    StyledText text = new StyledText();
    List<String> lines = output.stripTrailing().lines().toList();
    if (!lines.isEmpty()) {
      text.addLine().addLine(TextStyle.FAINT.apply("  Your code printed:"));
      lines.stream().limit(MAX_OUTPUT_LINES).forEach(line -> text.addLine("    " + line));
    }
    if (lines.size() > MAX_OUTPUT_LINES) {
      text.addLine(
          TextStyle.FAINT.apply(
              "    and " + StyledText.formatCount(lines.size() - MAX_OUTPUT_LINES, "more line")));
    }
    return text;
  }
}
