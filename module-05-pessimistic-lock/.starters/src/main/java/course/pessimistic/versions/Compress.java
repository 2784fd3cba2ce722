package course.pessimistic.versions;

import course.pessimistic.locks.Locks;
import java.sql.SQLException;

/** Keeps the state tree small, while editors and readers go on working. */
public final class Compress {
  private final Locks locks;
  private final StateTree tree;

  public Compress(Locks locks, StateTree tree) {
    this.locks = locks;
    this.tree = tree;
  }

  /**
   * <b>Step 2.</b> Deletes or trims each of the {@link StateTree#unnamed} states that the tree lets
   * go, in that order, and returns how many went.
   *
   * <p>It passes over a state on which another process has a lock in either mode, even one gained
   * while this runs. It leaves no lock of its own behind, even if the tree fails.
   *
   * @param processId a process started for this run alone, which holds no locks
   */
  public int run(long processId) throws SQLException {
    // TODO 5.6
    int removed = 0;
    for (long stateId : tree.unnamed()) {
      if (tree.delete(stateId) || tree.trim(stateId)) {
        removed++;
      }
    }
    return removed;
  }
}
