package course.pessimistic.map;

import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import java.sql.SQLException;

/**
 * Opens and alters tables under locks of the kind {@link LockKind#TABLE}.
 *
 * <p>A program caches a table's properties while it has the table open. If they change during that
 * time, it reads and writes every height in the wrong unit. Every {@code tableId} that callers pass
 * exists.
 */
public final class Catalog {
  private final Locks locks;
  private final MapData data;

  public Catalog(Locks locks, MapData data) {
    this.locks = locks;
    this.data = data;
  }

  /**
   * Opens the table under a shared lock. No other process can change the properties that it returns
   * until this one closes the table.
   *
   * @throws LockedException if another process has altered the table and not closed it yet
   */
  public Layer open(long processId, long tableId) throws SQLException, LockedException {
    locks.acquire(new Lock(processId, LockKind.TABLE, tableId, SHARED));
    return data.layer(tableId);
  }

  /**
   * Changes the table's unit under an exclusive lock, which the process keeps until it closes the
   * table. It need not have opened the table first. After either exception below, the table is
   * unchanged, and the process keeps every lock that it had. A user who is not the owner gets no
   * lock.
   *
   * @param userName the user who owns the process
   * @throws NotOwnerException if the user is not the table's {@link Layer#ownerName}
   * @throws LockedException if another process has the table open, even one of the same user
   */
  public void alter(long processId, String userName, long tableId, Unit unit)
      throws SQLException, LockedException, NotOwnerException {
    Layer table = data.layer(tableId);
    if (!table.ownerName().equals(userName)) {
      throw new NotOwnerException(table);
    }
    locks.acquire(new Lock(processId, LockKind.TABLE, tableId, EXCLUSIVE));
    data.changeUnit(tableId, unit);
  }

  /** Releases the process's lock on this table, if it has one, and no other lock. */
  public void close(long processId, long tableId) throws SQLException {
    locks.release(new Lock(processId, LockKind.TABLE, tableId, SHARED));
  }
}
