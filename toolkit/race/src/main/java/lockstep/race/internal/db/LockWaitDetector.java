package lockstep.race.internal.db;

import java.util.Optional;

/** Detects whether the running statement of one connection waits for another transaction. */
public interface LockWaitDetector {
  /** Returns the engine's id of this connection. */
  long getSessionId();

  /** Called on the statement's thread. Disables the engine's default lock timeout. */
  default void beforeStatement() {}

  /**
   * Makes the blocked statement stop as {@link LockWait.Suspended} when it wakes.
   *
   * @return false if the engine decides the wake-up order itself
   */
  default boolean suspendOnWakeUp() {
    return false;
  }

  /** Cancels {@link #suspendOnWakeUp}, and lets a suspended statement request its lock again. */
  default void resume() {}

  /** Returns false if the engine ignores the lock timeout of the blocked statement. */
  default boolean canTimeOut() {
    return true;
  }

  /** Makes the blocked statement reach its lock timeout now, if the engine allows that. */
  default void timeOut() {}

  /** Ends the running statement. */
  void cancel(Thread statementThread);

  /** Starts an observation that uses no evidence from before this call. */
  Observation startObservation();

  /** Polled until the statement is seen to wait or has returned. */
  @FunctionalInterface
  interface Observation {
    /** Returns empty while the statement may still be making progress. */
    Optional<LockWait> poll();
  }
}
