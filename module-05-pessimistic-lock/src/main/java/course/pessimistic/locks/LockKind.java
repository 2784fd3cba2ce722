package course.pessimistic.locks;

import java.util.Locale;

/**
 * The type of item that a lock protects. Each kind has its own table and its own ids: table 7 is
 * not layer 7.
 */
public enum LockKind {
  TABLE,
  LAYER,
  OBJECT,
  STATE;

  /**
   * Returns the name of this kind's lock table, such as {@code state_locks}. Each has a {@code
   * process_id} column.
   */
  public String table() {
    return noun() + "_locks";
  }

  /** Returns the name of the column with the locked item's id, such as {@code state_id}. */
  public String itemColumn() {
    return noun() + "_id";
  }

  String noun() {
    return name().toLowerCase(Locale.ROOT);
  }
}
