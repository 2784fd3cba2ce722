package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The one place that starts and ends transactions, so that no script has to. */
public final class Transactions {
  /** Statements that belong together. They neither commit, roll back nor close. */
  @FunctionalInterface
  public interface Work {
    void run(Connection connection) throws SQLException, LostUpdateException;
  }

  private final DataSource dataSource;

  public Transactions(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  /**
   * Runs the work once, in a transaction on a connection of its own. Many threads call this.
   *
   * <p><b>Step 1.</b> Commits if the work returns. Rolls back if the commit fails or the work
   * throws anything at all, and passes on what was thrown. Closing is no substitute for a rollback,
   * because some drivers commit on close.
   *
   * <p><b>Step 2.</b> Cleaning up can fail too, and the caller must still learn the truth:
   *
   * <ul>
   *   <li>It throws the first failure. A later one may ride along as a suppressed exception.
   *   <li>It throws only if the work is not stored. After a commit that worked, it returns.
   *   <li>It always closes the connection. That may go back to a pool, so it is in auto-commit mode
   *       again, unless the rollback failed: switching auto-commit on commits what is pending.
   * </ul>
   */
  public void run(Work work) throws SQLException, LostUpdateException {
    // TODO 4.2
    Connection connection = dataSource.getConnection();
    try {
      connection.setAutoCommit(false);
      work.run(connection);
      connection.commit();
    } catch (SQLException e) {
      connection.rollback();
      throw e;
    } finally {
      connection.setAutoCommit(true);
      connection.close();
    }
  }
}
