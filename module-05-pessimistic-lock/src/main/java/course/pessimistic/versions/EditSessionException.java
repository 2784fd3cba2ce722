package course.pessimistic.versions;

/**
 * Thrown when a call is not valid in the current state of the edit session. Nothing has changed.
 */
public final class EditSessionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EditSessionException(String message) {
    super(message);
  }
}
