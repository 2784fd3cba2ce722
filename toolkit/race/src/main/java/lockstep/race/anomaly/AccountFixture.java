package lockstep.race.anomaly;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.SqlFormatter;
import org.jspecify.annotations.Nullable;

/** Two accounts with balances 10 and 20, and actors that use them at one isolation level. */
final class AccountFixture {
  private static final Schema SCHEMA =
      new Schema(
          """
          CREATE TABLE account (id INT PRIMARY KEY, balance INT NOT NULL);
          INSERT INTO account VALUES (1, 10), (2, 20)
          """);

  /** The statements of one actor. The last transaction is committed afterwards. */
  @FunctionalInterface
  interface TransactionBody {
    void run(AccountSession user) throws SQLException;
  }

  /** An actor's connection, and the values that it has read. */
  static final class AccountSession {
    private final List<Integer> valuesRead = new ArrayList<>();
    private boolean committed;
    private @Nullable Connection connection;

    int readBalance(int id) throws SQLException {
      return read("SELECT balance FROM account WHERE id = " + id);
    }

    void setBalance(int id, int balance) throws SQLException {
      write("UPDATE account SET balance = " + balance + " WHERE id = " + id);
    }

    int read(String query) throws SQLException {
      try (Statement statement = getConnection().createStatement();
          ResultSet row = statement.executeQuery(query)) {
        row.next();
        valuesRead.add(row.getInt(1));
        return valuesRead.getLast();
      }
    }

    void write(String sql) throws SQLException {
      try (Statement statement = getConnection().createStatement()) {
        statement.executeUpdate(sql);
      }
    }

    Connection getConnection() {
      return Objects.requireNonNull(connection);
    }

    /** Returns whether it committed after it had read exactly these values. */
    boolean hasCommittedAfterReading(Integer... values) {
      return committed && valuesRead.equals(List.of(values));
    }
  }

  private final Race race;
  private final IsolationLevel isolation;

  AccountFixture(Race race, IsolationLevel isolation) {
    this.race = race;
    this.isolation = isolation;
    race.schema(SCHEMA);
  }

  AccountSession addActor(String name, TransactionBody body) {
    AccountSession user = new AccountSession();
    race.actor(name, () -> runTransaction(user, body));
    return user;
  }

  void reportAnomalyIf(BooleanSupplier condition, String message) {
    race.check(db -> failIf(condition.getAsBoolean(), message));
  }

  void reportAnomalyIfBalancesAre(List<List<Integer>> anomalousBalances, String message) {
    race.check(db -> failIf(anomalousBalances.contains(readBalances(db)), message));
  }

  private void runTransaction(AccountSession user, TransactionBody body) throws SQLException {
    try (Connection connection = race.dataSource().getConnection()) {
      connection.setTransactionIsolation(isolation.jdbcLevel);
      connection.setAutoCommit(false);
      user.connection = connection;
      try {
        body.run(user);
        connection.commit();
        user.committed = true;
      } catch (SQLException e) {
        if (!SqlFormatter.isDeadlock(e)) {
          throw e;
        }
        connection.rollback();
      }
    }
  }

  private static List<?> readBalances(Database db) throws SQLException {
    return db.column(Integer.class, "SELECT balance FROM account ORDER BY id");
  }

  private static void failIf(boolean anomaly, String message) {
    if (anomaly) {
      throw new AssertionError(message);
    }
  }
}
