package course.pessimistic.map;

/** Thrown when a user other than a table's owner tries to alter it. */
public final class NotOwnerException extends Exception {
  private static final long serialVersionUID = 1L;

  public NotOwnerException(Layer table) {
    super("Only " + table.ownerName() + " may alter " + table.name() + ".");
  }
}
