package lockstep.race;

import java.util.Optional;
import lockstep.race.timeline.Timeline;

/**
 * The result of one schedule.
 *
 * @param message why it failed; empty if it passed
 * @param order the schedule, with one letter for each step: A for the first actor, B for the second
 * @param token the argument of {@link Scenario#replay} that runs this schedule again
 * @param cause the exception of the set-up, an actor or an invariant
 */
public record Outcome(
    Verdict verdict,
    String message,
    Timeline timeline,
    String order,
    String token,
    Optional<Throwable> cause) {
  /** Returns whether the verdict is {@link Verdict#PASSED}. */
  public boolean passed() {
    return verdict == Verdict.PASSED;
  }

  /** Returns the timeline, the message and the replay token. */
  @Override
  public String toString() {
    return format("Replay: ");
  }

  String format(String tokenPrefix) {
    if (timeline.events().isEmpty()) {
      return message;
    }
    return timeline + "\n\n" + (passed() ? "" : message + "\n") + tokenPrefix + token;
  }
}
