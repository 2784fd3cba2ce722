package lockstep.race.internal.search;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import lockstep.race.internal.scheduler.ChoicePoint;

/** Checks that the code repeats its steps when the start of a schedule is executed again. */
final class ReplayComparator {
  // Timestamps, UUIDs and long numbers differ between executions of deterministic logic.
  private static final Pattern GENERATED_VALUE =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]+|[0-9a-fA-F-]{16,}|-?\\d{8,}");

  private boolean hasSeenGeneratedValues;

  /** Returns whether the same statement has had different values, so keys cannot be compared. */
  boolean hasSeenGeneratedValues() {
    return hasSeenGeneratedValues;
  }

  /** Returns a sentence on the first difference. */
  Optional<String> findDifference(
      ChoicePoint expected, ChoicePoint actual, List<String> actorNames) {
    if (expected.pendingSteps().size() != actorNames.size()) {
      return Optional.of(
          "It had %d actors at first, and %d later."
              .formatted(expected.pendingSteps().size(), actorNames.size()));
    }
    for (int actor = 0; actor < actorNames.size(); actor++) {
      String expectedStep = expected.pendingSteps().get(actor);
      String actualStep = actual.pendingSteps().get(actor);
      if (!expectedStep.equals(actualStep)) {
        if (!maskGeneratedValues(expectedStep).equals(maskGeneratedValues(actualStep))) {
          return Optional.of(
              "After the same steps, %s was about to execute%n  at first: %s%n  later:    %s"
                  .formatted(actorNames.get(actor), expectedStep, actualStep)
                  .replace("\r", ""));
        }
        hasSeenGeneratedValues = true;
      }
      if (expected.isEnabled(actor) != actual.isEnabled(actor)) {
        return Optional.of(
            "After the same steps, "
                + actorNames.get(actor)
                + " could run in one execution and not in another.");
      }
    }
    return Optional.empty();
  }

  private static String maskGeneratedValues(String statement) {
    return GENERATED_VALUE.matcher(statement).replaceAll("?");
  }
}
