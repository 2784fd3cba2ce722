package course.pessimistic.locks;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.util.function.Predicate;
import javax.sql.DataSource;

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
    // TODO 5.2
    Transactions.run(
        database,
        connection -> {
          for (Lock other : LockRows.on(connection, requested.kind(), requested.itemId())) {
            if (overlaps.test(other)
                && (requested.mode() == EXCLUSIVE || other.mode() == EXCLUSIVE)) {
              throw new LockedException(other.processId());
            }
          }
          LockRows.insert(connection, requested);
        });
  }
}
