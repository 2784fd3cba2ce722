package course.rdg;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Where any code finds the connection of the request that it is working for.
 *
 * <p>A request runs on one thread, from {@link #open} to {@link #close}. Other requests run on
 * other threads meanwhile, and when a request has ended its thread may be given the next one.
 */
public final class ConnectionRegistry {
  // TODO 2.1
  private static @Nullable Connection connection;

  private ConnectionRegistry() {}

  /**
   * Begins a request on this thread. It gets one connection of its own from the data source, either
   * now or when it first asks.
   *
   * @throws IllegalStateException if this thread's last request has not ended; that request keeps
   *     its connection, and no other is left open
   */
  public static void open(DataSource dataSource) throws SQLException {
    if (connection == null || connection.isClosed()) {
      connection = dataSource.getConnection();
    }
  }

  /**
   * The connection of this thread's request: the same object each time, and never that of another
   * thread. The caller must not close it.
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
   * @throws SQLException if closing fails; the request has ended all the same
   */
  public static void close() throws SQLException {
    if (connection != null && !connection.isClosed()) {
      connection.setAutoCommit(true);
    }
  }
}
