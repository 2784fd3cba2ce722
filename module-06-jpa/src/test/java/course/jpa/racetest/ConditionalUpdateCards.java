package course.jpa.racetest;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.DbUtils;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/** A correct implementation. Each of the other implementations overrides a part of it. */
class ConditionalUpdateCards implements GiftCards {
  private final DataSource dataSource;

  ConditionalUpdateCards(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  @Override
  public void issue(long cardId, int amount) throws SQLException {
    new QueryRunner(dataSource).update("INSERT INTO gift_cards VALUES (?, ?)", cardId, amount);
  }

  @Override
  public int getBalance(long cardId) throws SQLException {
    return runWithAutoCommit(rows -> rows.read(cardId));
  }

  @Override
  public void topUp(long cardId, int amount) throws SQLException {
    runWithAutoCommit(rows -> rows.add(cardId, amount));
  }

  @Override
  public boolean pay(long cardId, int amount) throws SQLException {
    return runWithAutoCommit(rows -> rows.subtractIfCovered(cardId, amount));
  }

  @Override
  public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
    return runInTransaction(
        rows -> {
          rows.lockInIdOrder(sourceId, targetId);
          return rows.subtractIfCovered(sourceId, amount) && rows.add(targetId, amount);
        });
  }

  <T> T runWithAutoCommit(Work<T> work) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      return work.run(new CardRows(connection));
    }
  }

  <T> T runInTransaction(Work<T> work) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      connection.setAutoCommit(false);
      try {
        T result = work.run(new CardRows(connection));
        connection.commit();
        return result;
      } catch (SQLException | RuntimeException e) {
        DbUtils.rollbackQuietly(connection);
        throw e;
      }
    }
  }

  interface Work<T> {
    T run(CardRows rows) throws SQLException;
  }

  /** The statements on {@code gift_cards}. Each update returns whether it changed the row. */
  record CardRows(Connection connection) {
    private static final QueryRunner SQL = new QueryRunner();

    int read(long id) throws SQLException {
      return queryBalance("SELECT balance FROM gift_cards WHERE id = ?", id);
    }

    int readAndLock(long id) throws SQLException {
      return queryBalance("SELECT balance FROM gift_cards WHERE id = ? FOR UPDATE", id);
    }

    void lockInIdOrder(long id, long otherId) throws SQLException {
      readAndLock(Math.min(id, otherId));
      readAndLock(Math.max(id, otherId));
    }

    boolean write(long id, int balance) throws SQLException {
      return update("balance = ? WHERE id = ?", balance, id);
    }

    boolean writeIfUnchanged(long id, int expectedBalance, int balance) throws SQLException {
      return update("balance = ? WHERE id = ? AND balance = ?", balance, id, expectedBalance);
    }

    boolean add(long id, int amount) throws SQLException {
      return update("balance = balance + ? WHERE id = ?", amount, id);
    }

    boolean subtractIfCovered(long id, int amount) throws SQLException {
      return update("balance = balance - ? WHERE id = ? AND balance >= ?", amount, id, amount);
    }

    private int queryBalance(String query, long id) throws SQLException {
      return SQL.query(connection, query, new ScalarHandler<Integer>(), id);
    }

    private boolean update(String clauses, Object... parameters) throws SQLException {
      return SQL.update(connection, "UPDATE gift_cards SET " + clauses, parameters) == 1;
    }
  }
}
