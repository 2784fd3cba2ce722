package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Starts and ends transactions, so that no Transaction Script has to. */
public final class Transactions {
  /** The statements of one transaction. They never commit, roll back or close the connection. */
  @FunctionalInterface
  public interface Work {
    void run(Connection connection) throws SQLException, LostUpdateException;
  }

  private final DataSource dataSource;

  public Transactions(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  /**
   * Runs {@code work} once, in a transaction on a connection of its own. Many threads call this
   * method concurrently.
   *
   * <p><b>Step 1.</b> Commits if the work returns. Rolls back if the commit fails or the work
   * throws any {@code Throwable}, and rethrows it. Closing the connection does not replace a
   * rollback, because some drivers commit on close.
   *
   * <p><b>Step 2.</b> Cleanup can fail too, and the caller must still get the actual result:
   *
   * <ul>
   *   <li>The method throws the first failure. A later {@code SQLException} or {@code
   *       RuntimeException} may be attached as a suppressed exception.
   *   <li>After a successful commit, it returns normally even if cleanup throws an {@code
   *       SQLException}. Only an unchecked exception from that cleanup may be propagated.
   *   <li>It always closes the connection. The connection may return to a pool, so auto-commit is
   *       enabled again, unless the rollback failed: enabling auto-commit commits the open
   *       transaction.
   * </ul>
   */
  public void run(Work work) throws SQLException, LostUpdateException {
    Connection connection = dataSource.getConnection();
    try {
      connection.setAutoCommit(false);
      work.run(connection);
      connection.commit();
    } catch (Throwable failure) {
      rollBackAndClose(connection, failure);
      throw failure;
    }
    restoreAndClose(connection);
  }

  private static void rollBackAndClose(Connection connection, Throwable firstFailure) {
    try (connection) {
      connection.rollback();
      connection.setAutoCommit(true);
    } catch (SQLException | RuntimeException laterFailure) {
      firstFailure.addSuppressed(laterFailure);
    }
  }

  private static void restoreAndClose(Connection connection) {
    try (connection) {
      connection.setAutoCommit(true);
    } catch (SQLException | RuntimeException ignored) {
      // The work is committed. A caller that got an exception now would run it a second time.
    }
  }
}
