package scenarios;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;

/** Deposits that are guarded in Java, each by another mechanism. */
final class GuardedDeposits {
  private static final Lock LOCK = new ReentrantLock();
  private static final Semaphore SEMAPHORE = new Semaphore(1);
  private static final Map<Integer, Integer> BUCKETS = new ConcurrentHashMap<>();
  private static boolean busy;
  private static int counter;

  private GuardedDeposits() {}

  static synchronized void depositInSynchronizedMethod(DataSource source, int amount)
      throws Exception {
    BankQueries.deposit(source, amount);
  }

  static void depositHoldingMonitor(Object monitor, DataSource source, int amount)
      throws Exception {
    synchronized (monitor) {
      BankQueries.deposit(source, amount);
    }
  }

  static void depositHoldingLock(DataSource source, int amount) throws Exception {
    LOCK.lock();
    try {
      BankQueries.deposit(source, amount);
    } finally {
      LOCK.unlock();
    }
  }

  static void depositHoldingPermit(DataSource source, int amount) throws Exception {
    SEMAPHORE.acquire();
    try {
      BankQueries.deposit(source, amount);
    } finally {
      SEMAPHORE.release();
    }
  }

  static void depositInsideMapCompute(DataSource source, int amount) {
    BUCKETS.compute(
        1,
        (key, value) -> {
          try {
            BankQueries.deposit(source, amount);
            return amount;
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        });
  }

  static void depositWithWaitAndNotify(DataSource source, int amount) throws Exception {
    synchronized (GuardedDeposits.class) {
      while (busy) {
        GuardedDeposits.class.wait();
      }
      busy = true;
    }
    BankQueries.deposit(source, amount);
    synchronized (GuardedDeposits.class) {
      busy = false;
      GuardedDeposits.class.notifyAll();
    }
  }

  static synchronized int incrementCounter() {
    return ++counter;
  }

  static void loopForever() {
    while (counter >= 0) {
      counter &= 1;
    }
  }
}
