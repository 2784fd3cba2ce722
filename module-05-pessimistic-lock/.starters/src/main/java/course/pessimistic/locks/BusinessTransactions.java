package course.pessimistic.locks;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/** The one place where a sitting at the map ends, so that no page has to remember its locks. */
public final class BusinessTransactions {
  private final DataSource database;

  public BusinessTransactions(DataSource database) {
    this.database = database;
  }

  /**
   * <b>Step 2.</b> Releases every lock that the process holds, of every {@link LockKind}, and
   * removes it from {@link Processes}. Other processes and their locks stay as they are. Ending a
   * process that has already ended, or crashed, releases whatever it left behind.
   *
   * @throws SQLException if the database fails; calling again then finishes the job
   */
  public void end(long processId) throws SQLException {
    // TODO 5.8
    new QueryRunner(database).update("DELETE FROM table_locks WHERE process_id = ?", processId);
    new Processes(database).remove(processId);
  }
}
