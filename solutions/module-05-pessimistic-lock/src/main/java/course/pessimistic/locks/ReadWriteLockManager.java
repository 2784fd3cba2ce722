package course.pessimistic.locks;

import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;

import course.pessimistic.sql.Transactions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/**
 * Manages shared and exclusive locks of all four kinds. Several servers run this class on one
 * database, which may be PostgreSQL.
 *
 * <p>{@link LockRows} has the SQL of the lock tables, and {@link Transactions} runs a transaction.
 * You may use the table {@code lock_guard}. Its key, {@code kind}, has a row for the {@code name()}
 * of each {@link LockKind}, and its column {@code turn} is a counter that you may update.
 */
public final class ReadWriteLockManager implements LockManager {
  private final DataSource database;

  public ReadWriteLockManager(DataSource database) {
    this.database = database;
  }

  /**
   * Grants and commits the {@code requested} lock, unless it conflicts with a held lock.
   *
   * <p><b>Step 1.</b> Two locks conflict if they belong to different processes, are on the same
   * item of the same kind, satisfy {@code overlaps}, and are not both shared. Conflicting locks are
   * never both granted. Two concurrent requests that conflict with each other may both be denied. A
   * denied request changes nothing.
   *
   * <p><b>Step 2.</b> A process has at most one row for an item and area. Requesting a lock that it
   * already holds changes nothing, and neither does requesting shared while it holds exclusive.
   * Requesting exclusive while it holds shared is a promotion, which is granted or denied like any
   * other request. The process keeps its shared lock until the promotion is granted.
   *
   * @throws LockedException immediately, naming a process whose lock conflicts
   * @throws SQLException if the database fails, which is neither a grant nor a denial
   */
  @Override
  public void acquire(Lock requested, Predicate<Lock> overlaps)
      throws SQLException, LockedException {
    Transactions.run(
        database,
        connection -> {
          lockGuardRow(connection, requested.kind());
          List<Lock> held = LockRows.on(connection, requested.kind(), requested.itemId());
          for (Lock other : held) {
            if (conflictsWith(requested, other) && overlaps.test(other)) {
              throw new LockedException(other.processId());
            }
          }
          storeLock(connection, requested, held);
        });
  }

  // A row that does not exist yet cannot be locked, so requests lock a guard row that always
  // exists.
  private static void lockGuardRow(Connection connection, LockKind kind) throws SQLException {
    new QueryRunner()
        .query(
            connection,
            "SELECT kind FROM lock_guard WHERE kind = ? FOR UPDATE",
            ResultSet::next,
            kind.name());
  }

  private static boolean conflictsWith(Lock requested, Lock other) {
    return other.processId() != requested.processId()
        && (requested.mode() == EXCLUSIVE || other.mode() == EXCLUSIVE);
  }

  private static void storeLock(Connection connection, Lock requested, List<Lock> held)
      throws SQLException {
    if (held.contains(requested) || held.contains(requested.as(EXCLUSIVE))) {
      return;
    }
    if (held.contains(requested.as(SHARED))) {
      LockRows.setMode(connection, requested);
    } else {
      LockRows.insert(connection, requested);
    }
  }
}
