package course.pessimistic.locks;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * Shared and exclusive locks, written once for all four kinds. Several servers run this class on
 * one database.
 *
 * <p>{@link LockRows} has the SQL of the lock tables, and {@link Transactions} runs a transaction.
 * The table {@code lock_guard} is yours to use. Its key, {@code kind}, has a row for the {@code
 * name()} of each {@link LockKind}, and its number {@code turn} is there in case you want something
 * to change.
 */
public final class ReadWriteLockManager implements LockManager {
  private final DataSource database;

  public ReadWriteLockManager(DataSource database) {
    this.database = database;
  }

  /**
   * Grants the lock, and commits it, unless it collides with a held one.
   *
   * <p><b>Step 1.</b> Two locks collide if they belong to different processes, are on the same item
   * of the same kind, pass {@code overlaps}, and are not both shared. Locks that collide are never
   * both granted. Two requests that collide with each other at the same moment may both be refused.
   * A refused request leaves everything as it was.
   *
   * <p><b>Step 2.</b> A process has at most one row for an item and area. Asking again for what it
   * holds changes nothing, and so does asking for shared while it holds exclusive. Asking for
   * exclusive while it holds shared is a promotion, which is granted or refused like any request.
   *
   * @throws LockedException at once, naming a process whose lock collides
   * @throws SQLException if the database fails, which is neither a grant nor a refusal
   */
  @Override
  public void acquire(Lock wanted, Predicate<Lock> overlaps) throws SQLException, LockedException {
    // TODO 5.2
    Transactions.run(
        database,
        connection -> {
          for (Lock other : LockRows.on(connection, wanted.kind(), wanted.itemId())) {
            if (overlaps.test(other) && (wanted.mode() == EXCLUSIVE || other.mode() == EXCLUSIVE)) {
              throw new LockedException(other.processId());
            }
          }
          LockRows.insert(connection, wanted);
        });
  }
}
