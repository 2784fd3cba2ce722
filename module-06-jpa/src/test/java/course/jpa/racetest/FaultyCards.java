package course.jpa.racetest;

import java.sql.SQLException;
import javax.sql.DataSource;

/** Implementations that work for one user at a time, on a database that never fails. */
final class FaultyCards {
  private FaultyCards() {}

  static final class ReadThenWritePayment extends ConditionalUpdateCards {
    ReadThenWritePayment(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runWithAutoCommit(
          rows -> {
            int balance = rows.read(cardId);
            return balance >= amount && rows.write(cardId, balance - amount);
          });
    }
  }

  static final class CheckThenSubtractPayment extends ConditionalUpdateCards {
    CheckThenSubtractPayment(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runWithAutoCommit(rows -> rows.read(cardId) >= amount && rows.add(cardId, -amount));
    }
  }

  static final class SingleAttemptPayment extends ConditionalUpdateCards {
    SingleAttemptPayment(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runWithAutoCommit(
          rows -> {
            int balance = rows.read(cardId);
            return balance >= amount && rows.writeIfUnchanged(cardId, balance, balance - amount);
          });
    }
  }

  static final class ReadThenWriteTopUp extends ConditionalUpdateCards {
    ReadThenWriteTopUp(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public void topUp(long cardId, int amount) throws SQLException {
      runWithAutoCommit(rows -> rows.write(cardId, rows.read(cardId) + amount));
    }
  }

  static final class SynchronizedCards extends ConditionalUpdateCards {
    SynchronizedCards(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public synchronized boolean pay(long cardId, int amount) throws SQLException {
      return runWithAutoCommit(
          rows -> {
            int balance = rows.read(cardId);
            return balance >= amount && rows.write(cardId, balance - amount);
          });
    }

    @Override
    public synchronized void topUp(long cardId, int amount) throws SQLException {
      runWithAutoCommit(rows -> rows.write(cardId, rows.read(cardId) + amount));
    }
  }

  static final class UnorderedTransfer extends ConditionalUpdateCards {
    UnorderedTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return runInTransaction(
          rows -> rows.subtractIfCovered(sourceId, amount) && rows.add(targetId, amount));
    }
  }

  static final class CheckThenLockTransfer extends ConditionalUpdateCards {
    CheckThenLockTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return getBalance(sourceId) >= amount
          && runInTransaction(
              rows -> {
                rows.lockInIdOrder(sourceId, targetId);
                return rows.add(sourceId, -amount) && rows.add(targetId, amount);
              });
    }
  }

  static final class AutoCommitTransfer extends ConditionalUpdateCards {
    AutoCommitTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return runWithAutoCommit(
          rows -> rows.subtractIfCovered(sourceId, amount) && rows.add(targetId, amount));
    }
  }

  static final class CreditFirstTransfer extends ConditionalUpdateCards {
    CreditFirstTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return runWithAutoCommit(
          rows -> {
            rows.add(targetId, amount);
            if (rows.subtractIfCovered(sourceId, amount)) {
              return true;
            }
            rows.add(targetId, -amount);
            return false;
          });
    }
  }

  static final class FailureAsDeclineTransfer extends ConditionalUpdateCards {
    FailureAsDeclineTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      try {
        return super.transfer(sourceId, targetId, amount);
      } catch (SQLException ignored) {
        return false;
      }
    }
  }

  static final class FailureAsSuccessTransfer extends ConditionalUpdateCards {
    FailureAsSuccessTransfer(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      try {
        return super.transfer(sourceId, targetId, amount);
      } catch (SQLException ignored) {
        return true;
      }
    }
  }
}
