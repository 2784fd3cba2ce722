package course.pessimistic.locks;

import java.sql.SQLException;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * Wraps a lock manager so that a crashed process does not keep its locks indefinitely. Several
 * servers run this class on one database.
 *
 * <p>{@link Processes} lists the running processes. A terminated process never restarts, and
 * process ids are not reused. {@link LockKind} names each kind's table and columns.
 */
public final class ValidatingLockManager implements LockManager {
  private final DataSource database;
  private final LockManager inner;

  public ValidatingLockManager(DataSource database, LockManager inner) {
    this.database = database;
    this.inner = inner;
  }

  /**
   * Acquires the {@code requested} lock through the inner manager, as if terminated processes held
   * no locks.
   *
   * <p>The request proceeds however many terminated processes hold conflicting locks. Their locks
   * may be deleted. A running process never loses a lock, not even one that it acquired a moment
   * ago.
   *
   * @throws LockedException naming a running process whose lock conflicts
   * @throws SQLException if the database fails, which does not show whether a process is running
   */
  @Override
  public void acquire(Lock requested, Predicate<Lock> overlaps)
      throws SQLException, LockedException {
    // TODO 5.7
    inner.acquire(requested, overlaps);
  }
}
