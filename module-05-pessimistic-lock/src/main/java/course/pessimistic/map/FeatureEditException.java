package course.pessimistic.map;

/** Thrown when an edit of a feature is rejected. Nothing has changed. */
public final class FeatureEditException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public FeatureEditException(String message) {
    super(message);
  }
}
