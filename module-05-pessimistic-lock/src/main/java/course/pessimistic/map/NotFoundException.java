package course.pessimistic.map;

/** Thrown when no layer or feature has the requested id. */
public final class NotFoundException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NotFoundException(String itemType, long id) {
    super("There is no " + itemType + " " + id + ".");
  }
}
