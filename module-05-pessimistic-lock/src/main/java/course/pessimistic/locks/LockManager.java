package course.pessimistic.locks;

import java.sql.SQLException;
import java.util.function.Predicate;

/** Grants or denies lock requests. */
@FunctionalInterface
public interface LockManager {

  /**
   * Grants the {@code requested} lock, or denies it without waiting for its holders.
   *
   * @param overlaps tests whether a held lock on the same item covers any of the requested part; a
   *     lock that does not overlap never conflicts
   * @throws LockedException if another process holds a conflicting lock
   */
  void acquire(Lock requested, Predicate<Lock> overlaps) throws SQLException, LockedException;
}
