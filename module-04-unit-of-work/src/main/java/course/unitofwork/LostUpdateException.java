package course.unitofwork;

/** Thrown when a row is no longer at the version that a change was based on. */
public final class LostUpdateException extends Exception {
  private static final long serialVersionUID = 1;

  private final long id;

  public LostUpdateException(String table, long id) {
    super("Someone else changed or deleted " + table + " " + id + " first.");
    this.id = id;
  }

  /** Returns the id of the row that was changed or deleted. */
  public long id() {
    return id;
  }
}
