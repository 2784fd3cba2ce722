package course.pessimistic.people;

import course.pessimistic.locks.LockedException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/**
 * Locks a person's form for one process at a time, in the table {@code form_locks (person_id,
 * process_id, lease_ends)}, whose primary key is {@code person_id}.
 *
 * <p>Several servers run this class on one database, and any of them, on any thread, may serve a
 * process's next request. A database failure is thrown as an {@link SQLException}: it is neither a
 * grant nor a denial. The code must also work on PostgreSQL, where a failed statement aborts its
 * transaction.
 *
 * <p><b>Step 2.</b> A lock is held only until its lease ends, according to the given clock. From
 * that instant on, its process has lost it, whether or not another process has acquired it.
 */
public final class FormLocks {
  private final QueryRunner sql;
  private final Clock clock;
  private final Duration lease;

  /** The connections of {@code database} are in auto-commit mode. */
  public FormLocks(DataSource database, Clock clock, Duration lease) {
    this.sql = new QueryRunner(database);
    this.clock = clock;
    this.lease = lease;
  }

  /**
   * <b>Step 1.</b> Locks the person for the process, with a lease that starts now, and commits. The
   * holder may call this method again, and does not lose the lock by doing so, even if the call
   * fails. Concurrent requests of two processes are never both granted; they may both be denied.
   *
   * <p>{@code SqlErrors.isDuplicateKey} distinguishes a duplicate key from other errors.
   *
   * @throws LockedException immediately, naming the holder, if another process holds the lock
   */
  public void acquire(long personId, long processId) throws SQLException, LockedException {
    // TODO 5.1
    Long holder =
        sql.query(
            "SELECT process_id FROM form_locks WHERE person_id = ?",
            new ScalarHandler<>(),
            personId);
    if (holder != null && holder != processId) {
      throw new LockedException(holder);
    }
    release(personId, processId);
    sql.update(
        "INSERT INTO form_locks (person_id, process_id, lease_ends) VALUES (?, ?, ?)",
        personId,
        processId,
        now().plus(lease));
  }

  /**
   * <b>Step 1.</b> Releases the lock on the person if this process holds it, and otherwise does
   * nothing.
   */
  public void release(long personId, long processId) throws SQLException {
    // TODO 5.1
    sql.update("DELETE FROM form_locks WHERE person_id = ?", personId);
  }

  /**
   * <b>Step 2.</b> Restarts the holder's lease from now, and commits.
   *
   * @throws LockLostException if the process does not hold the lock; nothing has changed then
   */
  public void renew(long personId, long processId) throws SQLException, LockLostException {
    // TODO 5.1
  }

  /**
   * <b>Step 2.</b> Makes it safe to save the person in the caller's open {@code transaction}: the
   * process holds the lock now, and no other process can take it over until that transaction ends,
   * even if the lease ends first. The caller commits or rolls back.
   *
   * @throws LockLostException if the process does not hold the lock
   */
  public void confirm(Connection transaction, long personId, long processId)
      throws SQLException, LockLostException {
    // TODO 5.1
  }

  /**
   * Returns the clock's time as {@code lease_ends} stores it: in UTC, so that all servers agree.
   */
  private LocalDateTime now() {
    return LocalDateTime.ofInstant(clock.instant(), ZoneOffset.UTC);
  }
}
