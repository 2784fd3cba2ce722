package lockstep.runner.process;

/** A worker timed out or terminated instead of replying. */
public final class WorkerFailureException extends Exception {
  private static final long serialVersionUID = 1L;

  /** Why there was no reply. */
  public enum Reason {
    /** The worker exceeded its CPU time limit and is still running. */
    CPU_LIMIT_EXCEEDED,
    /** The worker was idle for too long and is still running. */
    IDLE,
    /** The worker terminated because it ran out of heap. */
    OUT_OF_MEMORY,
    /**
     * The worker crashed, was killed or called {@code exit}. The exit code does not distinguish
     * these: on Windows, it is 1 after a crash.
     */
    TERMINATED
  }

  private final Reason reason;

  WorkerFailureException(Reason reason, String details) {
    super(details);
    this.reason = reason;
  }

  public boolean isTimeout() {
    return reason == Reason.CPU_LIMIT_EXCEEDED || reason == Reason.IDLE;
  }

  public Reason getReason() {
    return reason;
  }
}
