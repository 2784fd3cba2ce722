package lockstep.stage.stepper;

import java.util.List;
import java.util.Optional;
import lockstep.race.Outcome;
import lockstep.race.Schedule;

/**
 * A position in a schedule. The page stores it and the server replays it on each request, so
 * stepping back needs no undo and no lock is held between requests.
 *
 * @param schedule one actor letter for each scheduling step, including steps that were undone
 * @param stepCount the number of steps to run
 * @param isComplete whether {@code schedule} has reached a verdict, so that a replay on changed
 *     code may continue after its last letter
 * @param replayToken the replay token whose injected faults and stops apply
 */
public record StepperPosition(
    String schedule, int stepCount, boolean isComplete, Optional<String> replayToken) {
  public static final StepperPosition START = new StepperPosition("", 0, false, Optional.empty());

  /** A step count that is larger than that of any execution. */
  static final int ALL_STEPS = 1_000_000;

  public StepperPosition {
    stepCount = Math.clamp(stepCount, 0, isComplete ? ALL_STEPS : schedule.length());
  }

  static StepperPosition fromOutcome(Outcome outcome) {
    return new StepperPosition(outcome.order(), ALL_STEPS, true, Optional.of(outcome.token()));
  }

  /** Returns the position after {@code count} steps of the same schedule. */
  public StepperPosition withStepCount(int count) {
    return new StepperPosition(schedule, count, isComplete, replayToken);
  }

  /** Returns whether the replay token makes a JDBC call fail. */
  public boolean hasFaults() {
    return replayToken
        .filter(token -> !Schedule.fromToken(token).faultIndexes().isEmpty())
        .isPresent();
  }

  /** Returns the same position with no injected fault. The stops of the token are kept. */
  public StepperPosition withoutFaults() {
    return new StepperPosition(
        schedule,
        stepCount,
        isComplete,
        replayToken
            .map(Schedule::fromToken)
            .map(parsed -> new Schedule(parsed.letters(), List.of(), parsed.stops()).toToken("")));
  }

  /** Returns the position at the verdict of the same schedule, however many steps that takes. */
  StepperPosition toEnd() {
    return new StepperPosition(schedule, ALL_STEPS, true, replayToken);
  }
}
