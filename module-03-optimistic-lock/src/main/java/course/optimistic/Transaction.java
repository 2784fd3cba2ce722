package course.optimistic;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The system transaction of one request, bound to the thread that serves it. */
public final class Transaction implements AutoCloseable {
  private static final ThreadLocal<Transaction> CURRENT = new ThreadLocal<>();

  private final Connection connection;
  private final Stamp stamp;

  private Transaction(Connection connection, Stamp stamp) {
    this.connection = connection;
    this.stamp = stamp;
  }

  /** Begins this thread's transaction, at the data source's isolation level: READ COMMITTED. */
  public static Transaction begin(DataSource dataSource, Stamp stamp) throws SQLException {
    Connection connection = dataSource.getConnection();
    try {
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      try (connection) {
        throw e;
      }
    }
    Transaction transaction = new Transaction(connection, stamp);
    CURRENT.set(transaction);
    return transaction;
  }

  /** Returns the connection of the current request. */
  public static Connection connection() {
    return getCurrent().connection;
  }

  /** Returns the user and the time of the current request. */
  public static Stamp stamp() {
    return getCurrent().stamp;
  }

  public void commit() throws SQLException {
    connection.commit();
  }

  /** Rolls back uncommitted changes and closes the connection. */
  @Override
  public void close() throws SQLException {
    CURRENT.remove();
    try (connection) {
      connection.rollback();
    }
  }

  private static Transaction getCurrent() {
    Transaction transaction = CURRENT.get();
    if (transaction == null) {
      throw new IllegalStateException("This thread has not begun a transaction.");
    }
    return transaction;
  }
}
