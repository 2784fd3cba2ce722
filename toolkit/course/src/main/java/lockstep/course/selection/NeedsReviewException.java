package lockstep.course.selection;

/** Thrown when a submission cannot be graded automatically. The message is the review reason. */
public final class NeedsReviewException extends Exception {
  private static final long serialVersionUID = 1L;

  public NeedsReviewException(String reviewReason) {
    super(reviewReason);
  }
}
