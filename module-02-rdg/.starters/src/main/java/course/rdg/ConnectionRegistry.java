package course.rdg;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Gives any code access to the connection of the current request.
 *
 * <p>A request runs on one thread, from {@link #open} to {@link #close}. Other requests run
 * concurrently on other threads, and the server may reuse a thread after its request has ended.
 */
public final class ConnectionRegistry {
  // TODO 2.1
  private static @Nullable Connection connection;

  private ConnectionRegistry() {}

  /**
   * Begins a request on this thread. The request gets its own connection from {@code dataSource},
   * either now or at its first call of {@link #current}.
   *
   * @throws IllegalStateException if this thread's last request has not ended; that request keeps
   *     its connection, and no other is left open
   * @throws SQLException if connecting fails; no request has then begun
   */
  public static void open(DataSource dataSource) throws SQLException {
    if (connection == null || connection.isClosed()) {
      connection = dataSource.getConnection();
    }
  }

  /**
   * Returns the connection of this thread's request: the same object each time, and never that of
   * another thread. The caller must not close it.
   *
   * @throws IllegalStateException if this thread is not in a request
   */
  public static Connection current() throws SQLException {
    if (connection == null) {
      throw new IllegalStateException("This thread is not in a request");
    }
    return connection;
  }

  /**
   * Ends this thread's request and closes its connection, without committing anything. Outside a
   * request it does nothing.
   *
   * @throws SQLException if closing fails; the request has still ended
   */
  public static void close() throws SQLException {
    if (connection != null && !connection.isClosed()) {
      connection.setAutoCommit(true);
    }
  }
}
