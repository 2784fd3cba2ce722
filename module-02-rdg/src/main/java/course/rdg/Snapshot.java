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
    // TODO 2.5
    Connection connection = ConnectionRegistry.current();
    connection.setAutoCommit(false);
    T result = queries.run();
    connection.commit();
    return result;
  }
}
