package course.pessimistic.locks;

import java.sql.SQLException;
import java.util.Comparator;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * Wraps a lock manager, and adds the holder's lock to each denial so that a page can describe it.
 */
public final class ConflictReportingLockManager implements LockManager {
  private final DataSource database;
  private final LockManager inner;

  public ConflictReportingLockManager(DataSource database, LockManager inner) {
    this.database = database;
    this.inner = inner;
  }

  @Override
  public void acquire(Lock requested, Predicate<Lock> overlaps)
      throws SQLException, LockedException {
    try {
      inner.acquire(requested, overlaps);
    } catch (LockedException denial) {
      // An exclusive lock conflicts with every request. The holder may have released it by now.
      throw new Locks(database, inner)
          .on(requested.kind(), requested.itemId()).stream()
              .filter(held -> held.processId() == denial.holder() && overlaps.test(held))
              .max(Comparator.comparing(Lock::mode))
              .map(held -> new LockedException(denial.holder(), held))
              .orElse(denial);
    }
  }
}
