package course.pessimistic.sql;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Runs work in a system transaction of its own: commits if it returns, rolls back if it throws. */
public final class Transactions {
  /** Work that returns a value. */
  @FunctionalInterface
  public interface Query<T, E extends Exception> {
    T run(Connection connection) throws SQLException, E;
  }

  /** Work that returns no value. */
  @FunctionalInterface
  public interface Command<E extends Exception> {
    void run(Connection connection) throws SQLException, E;
  }

  private Transactions() {}

  public static <T, E extends Exception> T call(DataSource database, Query<T, E> work)
      throws SQLException, E {
    try (Connection connection = database.getConnection()) {
      connection.setAutoCommit(false);
      try {
        T result = work.run(connection);
        connection.commit();
        return result;
      } catch (Throwable failure) {
        Cleanup.runAfterFailure(failure, connection::rollback);
        throw failure;
      }
    }
  }

  public static <E extends Exception> void run(DataSource database, Command<E> work)
      throws SQLException, E {
    Transactions.<Boolean, E>call(
        database,
        connection -> {
          work.run(connection);
          return true;
        });
  }
}
