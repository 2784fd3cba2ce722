package course.optimistic;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A write was rejected because the row has been changed or deleted since the writer read it. No
 * data is lost: the rejection prevents the lost update. The message is suitable for users.
 */
public final class LostUpdateException extends Exception {
  private final boolean rowIsGone;
  private final @Nullable Stamp lastChange;

  /** Creates a conflict that does not say whether the row was changed or deleted. */
  public LostUpdateException() {
    this(false, null);
  }

  private LostUpdateException(boolean rowIsGone, @Nullable Stamp lastChange) {
    this.rowIsGone = rowIsGone;
    this.lastChange = lastChange;
  }

  /**
   * Returns a conflict for a row that still exists and whose latest change is {@code lastChange}.
   */
  public static LostUpdateException changed(Stamp lastChange) {
    return new LostUpdateException(false, lastChange);
  }

  /** Returns a conflict for a deleted row. The database does not record who deleted it. */
  public static LostUpdateException deleted() {
    return new LostUpdateException(true, null);
  }

  /** Returns whether the row is known to have been deleted. */
  public boolean rowIsGone() {
    return rowIsGone;
  }

  /** Returns the row's latest change, or empty if it is unknown or the row was deleted. */
  public Optional<Stamp> lastChange() {
    return Optional.ofNullable(lastChange);
  }

  @Override
  public String getMessage() {
    if (rowIsGone) {
      return "Someone has deleted this entry.";
    }
    return lastChange == null
        ? "Someone else has changed or deleted this entry."
        : "Changed by " + lastChange + ".";
  }
}
