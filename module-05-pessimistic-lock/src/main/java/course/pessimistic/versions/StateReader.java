package course.pessimistic.versions;

import static course.pessimistic.locks.Mode.SHARED;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import java.sql.SQLException;
import java.util.Map;

/** Reads old states, optionally under shared locks of the kind {@link LockKind#STATE}. */
public final class StateReader {
  private final Locks locks;
  private final StateTree tree;

  public StateReader(Locks locks, StateTree tree) {
    this.locks = locks;
    this.tree = tree;
  }

  /**
   * <b>Step 1.</b> Returns the state's {@link StateTree#owners} under a shared lock, which prevents
   * the state's removal until {@link #unlock}. If the state does not exist, the tree's {@link
   * MissingStateException} is propagated and no shared lock on the state remains. A database
   * failure does not release a lock that the process already held.
   *
   * @throws LockedException if another process holds the state exclusively
   */
  public Map<Long, String> lockAndRead(long processId, long stateId)
      throws SQLException, LockedException {
    // TODO 5.6
    Map<Long, String> owners = tree.owners(stateId);
    locks.acquire(new Lock(processId, LockKind.STATE, stateId, SHARED));
    return owners;
  }

  /**
   * <b>Step 1.</b> Reads for a program that requests no lock. While {@link StateTree#autoLocking}
   * is on, this is the same as {@link #lockAndRead}. While it is off, no lock is acquired and no
   * held lock prevents the read.
   */
  public Map<Long, String> read(long processId, long stateId) throws SQLException, LockedException {
    // TODO 5.6
    return tree.owners(stateId);
  }

  /**
   * <b>Step 1.</b> Releases the process's shared lock on the state, if it has one. An exclusive
   * lock stays: it protects the process's own unsaved edit.
   */
  public void unlock(long processId, long stateId) throws SQLException {
    // TODO 5.6
    locks.release(new Lock(processId, LockKind.STATE, stateId, SHARED));
  }
}
