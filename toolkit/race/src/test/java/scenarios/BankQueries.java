package scenarios;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Plain JDBC code for the explorer to test. */
final class BankQueries {
  interface TransactionBody<T> {
    T run(Connection connection) throws Exception;
  }

  private BankQueries() {}

  static <T> T inTransaction(DataSource source, TransactionBody<T> body) throws Exception {
    try (Connection connection = source.getConnection()) {
      connection.setAutoCommit(false);
      try {
        T result = body.run(connection);
        connection.commit();
        return result;
      } catch (Exception e) {
        connection.rollback();
        throw e;
      }
    }
  }

  /** Runs the statements in one transaction, and returns the last one's result. */
  static int runTransaction(DataSource source, String... statements) throws Exception {
    return inTransaction(
        source,
        connection -> {
          int result = 0;
          for (String sql : statements) {
            result = runStatement(connection, sql);
          }
          return result;
        });
  }

  static int runAutoCommit(DataSource source, String sql) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return runStatement(connection, sql);
    }
  }

  /** The row count, or a query's first value, or -1 if it has none. */
  static int runStatement(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return statement.getUpdateCount();
      }
      ResultSet rows = statement.getResultSet();
      return rows.next() ? rows.getInt(1) : -1;
    }
  }

  static void deposit(DataSource source, int amount) throws Exception {
    inTransaction(
        source,
        connection -> {
          int balance = runStatement(connection, "SELECT balance FROM account WHERE id = 1");
          try (PreparedStatement update =
              connection.prepareStatement("UPDATE account SET balance = ? WHERE id = 1")) {
            update.setInt(1, balance + amount);
            return update.executeUpdate();
          }
        });
  }
}
