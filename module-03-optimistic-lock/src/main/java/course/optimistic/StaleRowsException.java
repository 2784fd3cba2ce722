package course.optimistic;

import java.util.Collection;
import java.util.List;

/** A batch was rejected because some rows have been changed or deleted since they were read. */
public final class StaleRowsException extends Exception {
  private final List<Long> ids;

  public StaleRowsException(Collection<Long> ids) {
    super("These rows have been changed or deleted since they were read: " + ids);
    this.ids = List.copyOf(ids);
  }

  /** Returns the ids of the stale rows. */
  public List<Long> ids() {
    return ids;
  }
}
