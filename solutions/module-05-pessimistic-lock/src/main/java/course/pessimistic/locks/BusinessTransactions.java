package course.pessimistic.locks;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/** Ends map sessions, so that no page has to track the locks that it acquired. */
public final class BusinessTransactions {
  private final DataSource database;

  public BusinessTransactions(DataSource database) {
    this.database = database;
  }

  /**
   * <b>Step 2.</b> Releases every lock that the process holds, of every {@link LockKind}, and
   * removes it from {@link Processes}. Other processes and their locks are not affected. If the
   * process has already ended or crashed, its remaining locks are released.
   *
   * @throws SQLException if the database fails; a second call then completes the cleanup
   */
  public void end(long processId) throws SQLException {
    QueryRunner sql = new QueryRunner(database);
    for (LockKind kind : LockKind.values()) {
      sql.update("DELETE FROM " + kind.table() + " WHERE process_id = ?", processId);
    }
    new Processes(database).remove(processId);
  }
}
