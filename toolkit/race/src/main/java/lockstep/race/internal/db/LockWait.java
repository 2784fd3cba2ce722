package lockstep.race.internal.db;

/** Why a statement is blocked. */
public sealed interface LockWait {
  /** It waits for a lock of another session, and wakes when that lock is released. */
  record BlockedBy(long sessionId) implements LockWait {}

  /** As {@link BlockedBy}, but the engine does not identify the session. */
  record BlockedByUnknown() implements LockWait {}

  /**
   * The engine would restart it in a busy loop until another transaction ends. Its thread is
   * suspended until {@link LockWaitDetector#resume}.
   */
  record Restarting() implements LockWait {}

  /** It has woken, and its thread is suspended until {@link LockWaitDetector#resume}. */
  record Suspended() implements LockWait {}
}
