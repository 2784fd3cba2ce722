package course.rdg;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.jdbc.ConnectionSource;

/**
 * A request on the current thread. It opens and closes the connection itself, so that the later
 * exercises can be solved before 2.1 is.
 */
final class RequestScope implements AutoCloseable {
  @FunctionalInterface
  interface RequestBody<T> {
    T run() throws SQLException;
  }

  final Connection connection;

  RequestScope(DataSource dataSource) throws SQLException {
    connection = dataSource.getConnection();
    ConnectionRegistry.open(new ConnectionSource(() -> connection));
  }

  /** Runs {@code body}. An SQLException becomes a failure that begins with {@code description}. */
  static <T> T runOrFail(String description, Database db, RequestBody<T> body) {
    try {
      return run(db, body);
    } catch (SQLException e) {
      String firstLine = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      String error =
          firstLine
              .replace("; SQL statement:", "")
              .replace(" Query: ", "\nQuery: ")
              // H2 prints the line breaks of a text block as Unicode escapes.
              .replace("\\000a", " ");
      throw new AssertionError(description + " and got an error page.\n" + error, e);
    }
  }

  static <T> T run(Database db, RequestBody<T> body) throws SQLException {
    return run(db.dataSource(), body);
  }

  static <T> T run(DataSource dataSource, RequestBody<T> body) throws SQLException {
    try (RequestScope request = new RequestScope(dataSource)) {
      T result = body.run();
      if (request.connection.isClosed()) {
        throw new AssertionError(
            "The request's connection was closed, so the rest of the request cannot use it.");
      }
      return result;
    }
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      ConnectionRegistry.close();
    }
  }
}
