package course.jpa;

/** Thrown when the {@link Pager} rejects a request. */
public final class PagerException extends Exception {
  private static final long serialVersionUID = 1;

  public PagerException(String message) {
    super(message);
  }
}
