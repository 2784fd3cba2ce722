package course.pessimistic.versions;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.sql.Cleanup;
import java.sql.SQLException;

/** Removes unnamed states from the state tree, concurrently with editors and readers. */
public final class Compress {
  private final Locks locks;
  private final StateTree tree;

  public Compress(Locks locks, StateTree tree) {
    this.locks = locks;
    this.tree = tree;
  }

  /**
   * <b>Step 2.</b> Deletes or trims each of the {@link StateTree#unnamed} states, in that order,
   * where the tree allows it.
   *
   * <p>It skips a state on which another process has a lock in either mode, even one acquired while
   * this method runs. It releases all of its own locks, even if a call to the tree fails.
   *
   * @param processId a process started only for this run, which holds no locks
   * @return the number of states that were deleted or trimmed
   */
  public int run(long processId) throws SQLException {
    int removed = 0;
    for (long stateId : tree.unnamed()) {
      if (removeUnlessLocked(processId, stateId)) {
        removed++;
      }
    }
    return removed;
  }

  // Querying for locks is not enough: one could be granted just after the query.
  private boolean removeUnlessLocked(long processId, long stateId) throws SQLException {
    Lock lock = new Lock(processId, LockKind.STATE, stateId, EXCLUSIVE);
    try {
      locks.acquire(lock);
    } catch (LockedException inUse) {
      return false;
    }
    Cleanup release = () -> locks.release(lock);
    try (release) {
      return tree.delete(stateId) || tree.trim(stateId);
    }
  }
}
