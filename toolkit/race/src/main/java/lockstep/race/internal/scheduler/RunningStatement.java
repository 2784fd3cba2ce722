package lockstep.race.internal.scheduler;

import lockstep.race.internal.db.LockWaitDetector;
import lockstep.race.internal.dependency.SqlOperation;
import org.jspecify.annotations.Nullable;

/**
 * A statement that an actor has passed to the driver.
 *
 * @param sequenceNumber increases with each statement of an execution
 * @param hasExplicitTimeout whether its SQL limits the lock wait, as {@code FOR UPDATE WAIT 5} does
 */
record RunningStatement(
    int sequenceNumber,
    LockWaitDetector detector,
    SqlOperation operation,
    boolean hasExplicitTimeout) {
  // The operation is a chain of all earlier statements of its transaction.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunningStatement statement
        && statement.sequenceNumber == sequenceNumber;
  }

  @Override
  public int hashCode() {
    return sequenceNumber;
  }
}
