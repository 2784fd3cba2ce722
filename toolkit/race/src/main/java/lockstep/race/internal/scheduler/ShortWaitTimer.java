package lockstep.race.internal.scheduler;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Timed waits that may be much shorter than a millisecond. Windows extends such a wait to its timer
 * period of 15.6 ms, so there the thread yields in a loop instead.
 */
final class ShortWaitTimer {
  static final ShortWaitTimer SYSTEM = new ShortWaitTimer(System.getProperty("os.name"));

  private final long minTimedWaitNanos;

  ShortWaitTimer(String operatingSystem) {
    minTimedWaitNanos = operatingSystem.startsWith("Windows") ? 1_000_000 : 0;
  }

  boolean tryAcquire(Semaphore semaphore, long timeoutNanos) throws InterruptedException {
    if (timeoutNanos >= minTimedWaitNanos) {
      return semaphore.tryAcquire(timeoutNanos, TimeUnit.NANOSECONDS);
    }
    long startNanos = System.nanoTime();
    while (semaphore.availablePermits() == 0 && System.nanoTime() - startNanos < timeoutNanos) {
      yieldProcessor();
    }
    // Unlike tryAcquire(), this form throws if the thread has been interrupted.
    return semaphore.tryAcquire(0, TimeUnit.NANOSECONDS);
  }

  void parkNanos(long durationNanos) {
    if (durationNanos >= minTimedWaitNanos) {
      LockSupport.parkNanos(durationNanos);
      return;
    }
    long startNanos = System.nanoTime();
    while (System.nanoTime() - startNanos < durationNanos) {
      yieldProcessor();
    }
  }

  // No result depends on the yield. It only lets the awaited thread run on a busy computer.
  @SuppressWarnings("ThreadPriorityCheck")
  private static void yieldProcessor() {
    Thread.yield();
  }
}
