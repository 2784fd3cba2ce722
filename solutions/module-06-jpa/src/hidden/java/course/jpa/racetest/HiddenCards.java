package course.jpa.racetest;

import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;

/** The designs and faults of the public implementations, written differently. */
final class HiddenCards {
  private HiddenCards() {}

  static final class LockThenSubtract extends ConditionalUpdateCards {
    LockThenSubtract(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runInTransaction(
          rows -> rows.readAndLock(cardId) >= amount && rows.add(cardId, -amount));
    }
  }

  static final class SubtractThenRestore extends ConditionalUpdateCards {
    SubtractThenRestore(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runInTransaction(
          rows -> {
            rows.add(cardId, -amount);
            if (rows.read(cardId) >= 0) {
              return true;
            }
            rows.add(cardId, amount);
            return false;
          });
    }
  }

  static final class WriteBothBalances extends ConditionalUpdateCards {
    WriteBothBalances(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      Work<Boolean> work =
          rows -> {
            rows.lockInIdOrder(sourceId, targetId);
            int balance = rows.read(sourceId);
            return balance >= amount
                && rows.add(targetId, amount)
                && rows.write(sourceId, balance - amount);
          };
      try {
        return runInTransaction(work);
      } catch (SQLException firstFailure) {
        return runInTransaction(work);
      }
    }
  }

  static final class DeclineBeforeLocking extends ConditionalUpdateCards {
    DeclineBeforeLocking(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return getBalance(sourceId) >= amount && super.transfer(sourceId, targetId, amount);
    }
  }

  static final class UnlockedRead extends ConditionalUpdateCards {
    UnlockedRead(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      return runInTransaction(
          rows -> {
            int balance = rows.read(cardId);
            return balance >= amount && rows.write(cardId, balance - amount);
          });
    }
  }

  static final class IgnoredRowCount extends ConditionalUpdateCards {
    IgnoredRowCount(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      if (getBalance(cardId) < amount) {
        return false;
      }
      super.pay(cardId, amount);
      return true;
    }
  }

  static final class DeclineOnChange extends ConditionalUpdateCards {
    DeclineOnChange(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      int balance = getBalance(cardId);
      return balance >= amount
          && runInTransaction(
              rows -> rows.readAndLock(cardId) == balance && rows.add(cardId, -amount));
    }
  }

  static final class LateLockTopUp extends ConditionalUpdateCards {
    LateLockTopUp(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public void topUp(long cardId, int amount) throws SQLException {
      int balance = getBalance(cardId);
      runInTransaction(
          rows -> {
            rows.readAndLock(cardId);
            return rows.write(cardId, balance + amount);
          });
    }
  }

  static final class JavaLock extends ConditionalUpdateCards {
    private final Lock lock = new ReentrantLock();

    JavaLock(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean pay(long cardId, int amount) throws SQLException {
      lock.lock();
      try {
        return runInTransaction(
            rows -> {
              int balance = rows.read(cardId);
              return balance >= amount && rows.write(cardId, balance - amount);
            });
      } finally {
        lock.unlock();
      }
    }

    @Override
    public void topUp(long cardId, int amount) throws SQLException {
      lock.lock();
      try {
        runInTransaction(rows -> rows.write(cardId, rows.read(cardId) + amount));
      } finally {
        lock.unlock();
      }
    }
  }

  static final class TargetLockedFirst extends ConditionalUpdateCards {
    TargetLockedFirst(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return runInTransaction(
          rows -> {
            rows.readAndLock(targetId);
            return rows.readAndLock(sourceId) >= amount
                && rows.add(sourceId, -amount)
                && rows.add(targetId, amount);
          });
    }
  }

  static final class StaleCoverCheck extends ConditionalUpdateCards {
    StaleCoverCheck(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      return runInTransaction(
          rows -> {
            boolean isCovered = rows.read(sourceId) >= amount;
            rows.lockInIdOrder(sourceId, targetId);
            return isCovered && rows.add(targetId, amount) && rows.add(sourceId, -amount);
          });
    }
  }

  static final class PayThenTopUp extends ConditionalUpdateCards {
    PayThenTopUp(DataSource dataSource) {
      super(dataSource);
    }

    @Override
    public boolean transfer(long sourceId, long targetId, int amount) throws SQLException {
      if (!pay(sourceId, amount)) {
        return false;
      }
      topUp(targetId, amount);
      return true;
    }
  }

  static final class FailureAsSuccess extends ConditionalUpdateCards {
    FailureAsSuccess(DataSource dataSource) {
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
