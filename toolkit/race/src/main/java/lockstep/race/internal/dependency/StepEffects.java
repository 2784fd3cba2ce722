package lockstep.race.internal.dependency;

import java.util.List;

/**
 * What the scheduler observed during one step.
 *
 * @param accesses the accesses that need no SQL analysis
 * @param waitingOperations statements of other actors that were blocked before and after the step
 */
public record StepEffects(
    List<ResourceAccess> accesses,
    List<OperationAttempt> attempts,
    List<SqlOperation> waitingOperations) {

  /** How far an operation got within the step. */
  public enum AttemptResult {
    COMPLETED,
    FAILED,
    BLOCKED
  }

  /** An operation that started or resumed during the step. */
  public record OperationAttempt(SqlOperation operation, AttemptResult result) {}
}
