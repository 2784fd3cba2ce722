package course.jpa.racetest;

import java.sql.SQLException;
import javax.sql.DataSource;

/** Implementations that meet the contract in other ways than {@link ConditionalUpdateCards}. */
final class CorrectCards {
  private CorrectCards() {}

  static final class RowLockCards extends ConditionalUpdateCards {
    RowLockCards(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runInTransaction(
          rows -> {
            int balance = rows.readAndLock(cardId);
            return balance >= amount && rows.write(cardId, balance - amount);
          });
    }

    @Override
    public void topUp(long cardId, int amount) throws SQLException {
      runInTransaction(rows -> rows.write(cardId, rows.readAndLock(cardId) + amount));
    }
  }

  static final class CompareAndSetCards extends ConditionalUpdateCards {
    CompareAndSetCards(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runWithAutoCommit(
          rows -> {
            for (int balance = rows.read(cardId); balance >= amount; balance = rows.read(cardId)) {
              if (rows.writeIfUnchanged(cardId, balance, balance - amount)) {
                return true;
              }
            }
            return false;
          });
    }
  }

  static final class RetryingTransfer extends ConditionalUpdateCards {
    RetryingTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      try {
        return super.transfer(sourceId, targetId, amount);
      } catch (SQLException firstFailure) {
        return super.transfer(sourceId, targetId, amount);
      }
    }
  }
}
