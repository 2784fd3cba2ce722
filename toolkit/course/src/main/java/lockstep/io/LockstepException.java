package lockstep.io;

/**
 * A usage error, an invalid course or an internal error, as opposed to a failed check. The message
 * is shown to the user and must name the cause.
 */
public final class LockstepException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LockstepException(String message) {
    super(message);
  }

  public LockstepException(String message, Throwable cause) {
    super(message, cause);
  }
}
