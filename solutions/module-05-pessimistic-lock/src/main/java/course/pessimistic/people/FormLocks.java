package course.pessimistic.people;

import course.pessimistic.locks.LockedException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/**
 * Keeps a person's form for one process at a time, in the table {@code form_locks (person_id,
 * process_id, lease_ends)}, whose primary key is {@code person_id}.
 *
 * <p>Several servers run this class on one database, and any of them, on any thread, may serve a
 * process's next request. A failure of the database is thrown as an {@link SQLException}: it is
 * neither a grant nor a refusal.
 *
 * <p><b>Step 2.</b> A lock is held only until its lease ends, by the given clock. From that instant
 * on its process has lost it, whether or not another has taken it.
 */
public final class FormLocks {
  private final QueryRunner sql;
  private final Clock clock;
  private final Duration lease;

  /** The database's connections come in auto-commit mode. */
  public FormLocks(DataSource database, Clock clock, Duration lease) {
    this.sql = new QueryRunner(database);
    this.clock = clock;
    this.lease = lease;
  }

  /**
   * <b>Step 1.</b> Locks the person for the process, with a lease that starts now, and commits. The
   * holder may ask again. Two processes that ask at the same moment are never both granted; they
   * may both be refused.
   *
   * <p>The SQL state of a duplicate key starts with "23" on every database.
   *
   * @throws LockedException at once, naming the holder, if another process holds the lock
   */
  public void acquire(long personId, long processId) throws SQLException, LockedException {
    // The loop goes round again only if the holder lets go between two of these statements.
    while (!takeOver(personId, processId) && !insert(personId, processId)) {
      Long holder =
          sql.query(
              "SELECT process_id FROM form_locks WHERE person_id = ?",
              new ScalarHandler<>(),
              personId);
      if (holder != null && holder != processId) {
        throw new LockedException(holder);
      }
    }
  }

  /** <b>Step 1.</b> Frees the person if this process holds the lock, and otherwise does nothing. */
  public void release(long personId, long processId) throws SQLException {
    sql.update(
        "DELETE FROM form_locks WHERE person_id = ? AND process_id = ?", personId, processId);
  }

  /**
   * <b>Step 2.</b> Starts the holder's lease afresh from now, and commits.
   *
   * @throws LockLostException if the process does not hold the lock; nothing has changed then
   */
  public void renew(long personId, long processId) throws SQLException, LockLostException {
    int renewed =
        sql.update(
            """
            UPDATE form_locks SET lease_ends = ?
            WHERE person_id = ? AND process_id = ? AND lease_ends > ?
            """,
            now().plus(lease),
            personId,
            processId,
            now());
    if (renewed == 0) {
      throw new LockLostException(personId, processId);
    }
  }

  /**
   * <b>Step 2.</b> Makes it safe to save the person in the caller's open transaction: the process
   * holds the lock now, and nobody can take it over until that transaction ends, even if the lease
   * ends first. The caller commits or rolls back.
   *
   * @throws LockLostException if the process does not hold the lock
   */
  public void confirm(Connection transaction, long personId, long processId)
      throws SQLException, LockLostException {
    boolean held =
        sql.query(
            transaction,
            """
            SELECT person_id FROM form_locks
            WHERE person_id = ? AND process_id = ? AND lease_ends > ?
            FOR UPDATE
            """,
            ResultSet::next,
            personId,
            processId,
            now());
    if (!held) {
      throw new LockLostException(personId, processId);
    }
  }

  private boolean takeOver(long personId, long processId) throws SQLException {
    int taken =
        sql.update(
            """
            UPDATE form_locks SET process_id = ?, lease_ends = ?
            WHERE person_id = ? AND (process_id = ? OR lease_ends <= ?)
            """,
            processId,
            now().plus(lease),
            personId,
            processId,
            now());
    return taken == 1;
  }

  private boolean insert(long personId, long processId) throws SQLException {
    try {
      sql.update(
          "INSERT INTO form_locks (person_id, process_id, lease_ends) VALUES (?, ?, ?)",
          personId,
          processId,
          now().plus(lease));
      return true;
    } catch (SQLException e) {
      if (e.getSQLState() != null && e.getSQLState().startsWith("23")) {
        return false;
      }
      throw e;
    }
  }

  /** The clock's time as {@code lease_ends} stores it: in UTC, so that all servers agree. */
  private LocalDateTime now() {
    return LocalDateTime.ofInstant(clock.instant(), ZoneOffset.UTC);
  }
}
