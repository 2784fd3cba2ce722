package course.identity;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A short transaction on a new connection, independent of the caller's transaction. */
public final class OwnTransaction {
  /** The statements of the transaction. */
  @FunctionalInterface
  public interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private OwnTransaction() {}

  /**
   * Runs {@code work} at READ COMMITTED, commits, and returns its result. If a statement fails, let
   * the exception propagate out of {@code work}: PostgreSQL rejects further statements in that
   * transaction, and this method rolls it back.
   */
  public static <T> T run(DataSource database, Work<T> work) throws SQLException {
    try (Connection connection = database.getConnection()) {
      connection.setAutoCommit(false);
      try {
        T result = work.run(connection);
        connection.commit();
        return result;
      } catch (Throwable failure) {
        try {
          connection.rollback();
        } catch (SQLException | RuntimeException rollbackFailure) {
          // The first exception names the cause, so the second must not replace it.
          failure.addSuppressed(rollbackFailure);
        }
        throw failure;
      }
    }
  }
}
