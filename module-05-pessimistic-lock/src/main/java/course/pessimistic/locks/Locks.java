package course.pessimistic.locks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * The lock operations of the map. Each call is committed when it returns. Only acquiring needs the
 * manager: releasing or demoting a lock cannot cause a conflict.
 */
public final class Locks {
  private final DataSource database;
  private final LockManager manager;

  public Locks(DataSource database, LockManager manager) {
    this.database = database;
    this.manager = manager;
  }

  /**
   * Locks a whole item. An exclusive request promotes a shared lock, and no request demotes a lock.
   *
   * @throws LockedException if another process holds a conflicting lock
   */
  public void acquire(Lock requested) throws SQLException, LockedException {
    acquire(requested, held -> true);
  }

  /** Locks part of an item, as {@link LockManager#acquire} describes. */
  public void acquire(Lock requested, Predicate<Lock> overlaps)
      throws SQLException, LockedException {
    manager.acquire(requested, overlaps);
  }

  /**
   * Releases the process's lock on the item and area of {@code lock}, in either mode, if it has
   * one.
   */
  public void release(Lock lock) throws SQLException {
    try (Connection connection = database.getConnection()) {
      LockRows.delete(connection, lock);
    }
  }

  /** Changes the process's lock on the item and area of {@code lock} to shared, if it has one. */
  public void demote(Lock lock) throws SQLException {
    try (Connection connection = database.getConnection()) {
      LockRows.setMode(connection, lock.as(Mode.SHARED));
    }
  }

  /** Returns the locks of one kind that process {@code processId} holds. */
  public List<Lock> heldBy(long processId, LockKind kind) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return LockRows.heldBy(connection, kind, processId);
    }
  }

  /**
   * Returns the locks of all processes on one item. The result can already be stale when this
   * method returns.
   */
  public List<Lock> on(LockKind kind, long itemId) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return LockRows.on(connection, kind, itemId);
    }
  }
}
