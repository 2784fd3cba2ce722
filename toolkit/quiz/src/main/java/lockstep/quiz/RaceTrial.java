package lockstep.quiz;

import java.util.Optional;
import java.util.regex.Pattern;
import lockstep.race.timeline.Timeline;
import lockstep.runner.CheckResult;

/** The result of one race check on one variant. */
record RaceTrial(CheckResult result) {
  private static final int MAX_SYMPTOM_LENGTH = 240;
  private static final Pattern SOURCE_LOCATION = Pattern.compile(",? (at|in) \\w+\\.java:\\d+");

  boolean isPassed() {
    return result.isPassed();
  }

  /** Returns whether a schedule fails, in a way that a question can describe. */
  boolean hasCounterexample() {
    return result.outcome() == CheckResult.Outcome.FAILED
        && result.raceTrace().isPresent()
        && findSymptom(result.message()).isPresent();
  }

  String getSymptom() {
    return findSymptom(result.message()).orElseThrow();
  }

  boolean hasSameSymptom(RaceTrial other) {
    return getSymptom().replaceAll("\\d+", "").equals(other.getSymptom().replaceAll("\\d+", ""));
  }

  Timeline getFailingTimeline() {
    return result.raceTrace().orElseThrow().timeline();
  }

  /** Returns the first sentence of a failure message. Later sentences often name the fix. */
  static Optional<String> findSymptom(String message) {
    String sentence =
        SOURCE_LOCATION.matcher(message.strip()).replaceAll("").split("(?<=\\.)\\s|\n", 2)[0];
    return Optional.of(sentence)
        .filter(text -> !text.isEmpty() && text.length() <= MAX_SYMPTOM_LENGTH)
        .filter(text -> !text.startsWith("Expecting") && !text.startsWith("expected:"));
  }
}
