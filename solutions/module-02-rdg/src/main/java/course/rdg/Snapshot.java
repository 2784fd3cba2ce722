package course.rdg;

import java.sql.Connection;
import java.sql.SQLException;

/** Lets several queries see the table {@code person} as it was at one moment. */
public final class Snapshot {
  /** Code that queries through {@link ConnectionRegistry#current}. */
  @FunctionalInterface
  public interface Queries<T> {
    T run() throws SQLException;
  }

  private Snapshot() {}

  /**
   * Runs the queries once and returns their result, or propagates what they throw. Call it with the
   * request's connection in auto-commit mode.
   *
   * <p>Step 1: all the queries see the same committed rows, even if other users commit in between.
   *
   * <p>Step 2: whether the queries return or throw, the request continues as if they had never run.
   * The connection is in auto-commit mode, at the isolation level that it had before, and nothing
   * that the queries wrote is kept.
   */
  public static <T> T read(Queries<T> queries) throws SQLException {
    Connection connection = ConnectionRegistry.current();
    int previousLevel = connection.getTransactionIsolation();
    Cleanup cleanup = () -> restoreConnection(connection, previousLevel);
    // In a finally block, a failure of the clean-up would replace the exception of the queries.
    try (cleanup) {
      // The level may change only between transactions, so it is set first and restored last.
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      connection.setAutoCommit(false);
      return queries.run();
    }
  }

  private static void restoreConnection(Connection connection, int level) throws SQLException {
    if (!connection.getAutoCommit()) {
      // If the rollback fails, auto-commit must stay off: turning it on would commit.
      connection.rollback();
      connection.setAutoCommit(true);
    }
    connection.setTransactionIsolation(level);
  }

  private interface Cleanup extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
