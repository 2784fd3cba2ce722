package course.pessimistic.locks;

import course.pessimistic.sql.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The SQL of the four lock tables. Each method runs one statement on the caller's connection and
 * does not check for conflicts.
 */
public final class LockRows {
  private static final QueryRunner SQL = new QueryRunner();

  private LockRows() {}

  /** Returns the locks of all processes on one item, ordered by process id. */
  public static List<Lock> on(Connection connection, LockKind kind, long itemId)
      throws SQLException {
    return select(connection, kind, kind.itemColumn(), itemId);
  }

  /** Returns the locks of one kind that process {@code processId} holds. */
  public static List<Lock> heldBy(Connection connection, LockKind kind, long processId)
      throws SQLException {
    return select(connection, kind, "process_id", processId);
  }

  public static void insert(Connection connection, Lock lock) throws SQLException {
    String sqlSuffix =
        lock.area().isPresent()
            ? ", min_x, min_y, max_x, max_y) VALUES (?, ?, ?, ?, ?, ?, ?)"
            : ") VALUES (?, ?, ?)";
    SQL.update(
        connection,
        "INSERT INTO %s (lock_mode, process_id, %s%s"
            .formatted(lock.kind().table(), lock.kind().itemColumn(), sqlSuffix),
        buildParameters(lock, lock.mode().name()));
  }

  /**
   * Stores the mode of {@code lock} in the row with the same process, item and area, if there is
   * one.
   */
  public static void setMode(Connection connection, Lock lock) throws SQLException {
    SQL.update(
        connection,
        "UPDATE " + lock.kind().table() + " SET lock_mode = ?" + buildKeyCondition(lock),
        buildParameters(lock, lock.mode().name()));
  }

  /** Deletes the row with the process, item and area of {@code lock}, whatever its mode. */
  public static void delete(Connection connection, Lock lock) throws SQLException {
    SQL.update(
        connection,
        "DELETE FROM " + lock.kind().table() + buildKeyCondition(lock),
        buildParameters(lock));
  }

  private static List<Lock> select(Connection connection, LockKind kind, String column, long id)
      throws SQLException {
    return SQL.query(
        connection,
        "SELECT * FROM %s WHERE %s = ? ORDER BY process_id".formatted(kind.table(), column),
        Rows.all(row -> readLock(kind, row)),
        id);
  }

  private static Lock readLock(LockKind kind, ResultSet row) throws SQLException {
    boolean hasArea = kind == LockKind.LAYER && row.getObject("min_x") != null;
    return new Lock(
        row.getLong("process_id"),
        kind,
        row.getLong(kind.itemColumn()),
        Mode.valueOf(row.getString("lock_mode")),
        hasArea ? Optional.of(Area.in(row)) : Optional.empty());
  }

  private static String buildKeyCondition(Lock lock) {
    String itemCondition = " WHERE process_id = ? AND " + lock.kind().itemColumn() + " = ?";
    if (lock.area().isPresent()) {
      return itemCondition + " AND min_x = ? AND min_y = ? AND max_x = ? AND max_y = ?";
    }
    return lock.kind() == LockKind.LAYER ? itemCondition + " AND min_x IS NULL" : itemCondition;
  }

  private static Object[] buildParameters(Lock lock, Object... leadingValues) {
    List<Object> values = new ArrayList<>(List.of(leadingValues));
    values.addAll(List.of(lock.processId(), lock.itemId()));
    lock.area()
        .ifPresent(
            area -> values.addAll(List.of(area.minX(), area.minY(), area.maxX(), area.maxY())));
    return values.toArray();
  }
}
