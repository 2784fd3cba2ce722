package lockstep.runner;

import java.util.List;
import java.util.Optional;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;

/**
 * The result of checking an exercise.
 *
 * @param buildError why no check ran: a compile error, a missing file or a disallowed API
 * @param checks all public checks in course order, followed by any hidden checks
 */
public record ExerciseResult(
    ExerciseDefinition exercise, Optional<String> buildError, List<CheckResult> checks) {

  public boolean isPassed() {
    return exercise.steps().stream().allMatch(step -> isStepPassed(step.number()))
        && checks.stream().allMatch(CheckResult::isPassed);
  }

  /** Returns whether the step has at least one check and all of its checks passed. */
  public boolean isStepPassed(int stepNumber) {
    List<CheckResult> stepChecks =
        checks.stream().filter(check -> check.step() == stepNumber).toList();
    return !stepChecks.isEmpty() && stepChecks.stream().allMatch(CheckResult::isPassed);
  }

  /** Returns the sum of the points of the passed steps. */
  public int getPoints() {
    return exercise.sumPoints(getPassedSteps());
  }

  /** Returns the numbers of the passed steps in ascending order. */
  public List<Integer> getPassedSteps() {
    return exercise.steps().stream().map(ExerciseStep::number).filter(this::isStepPassed).toList();
  }

  /** Returns whether a check has no result because its worker terminated. */
  public boolean hasLostCheck() {
    return checks.stream().anyMatch(check -> check.outcome() == CheckResult.Outcome.LOST);
  }

  public Optional<CheckResult> findFirstFailure() {
    return checks.stream().filter(CheckResult::isFailed).findFirst();
  }
}
