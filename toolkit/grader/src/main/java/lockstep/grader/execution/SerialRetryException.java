package lockstep.grader.execution;

/** Thrown after a timeout or crash in parallel mode, which machine load may have caused. */
public final class SerialRetryException extends Exception {
  private static final long serialVersionUID = 1L;

  SerialRetryException() {
    super(null, null, false, false);
  }
}
