package lockstep.runner.worker;

import java.time.Duration;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Detects state that a test class has left in this JVM and that a new class loader does not reset.
 * Such state could change the results of the next exercise, so the worker must be replaced.
 */
final class LeftoverDetector {
  private static final Duration THREAD_EXIT_TIMEOUT = Duration.ofMillis(50);
  private static final long MAX_RETAINED_BYTES = 64 << 20;
  // Threads that the toolkit and the drivers keep between checks. An omission only costs time.
  private static final Pattern TOOLKIT_THREAD_NAME =
      Pattern.compile("(lockstep-|HikariPool-|PostgreSQL-JDBC-|MariaDb-).*");

  private final Set<Thread> initialThreads = Thread.getAllStackTraces().keySet();
  private volatile boolean stackOverflowed;

  /** A stack overflow in a library's static initializer makes its class permanently unusable. */
  void recordStackOverflow() {
    stackOverflowed = true;
  }

  /** Call this after the test class has become unreachable. */
  boolean hasLeftovers() throws InterruptedException {
    return stackOverflowed || hasNewThread() || isHeapRetained();
  }

  /**
   * Timers, cleaners, the common pool and virtual threads are found too, because the JDK starts
   * their platform threads on first use.
   */
  private boolean hasNewThread() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!initialThreads.contains(thread)
          && !TOOLKIT_THREAD_NAME.matcher(thread.getName()).matches()
          && !thread.join(THREAD_EXIT_TIMEOUT)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isHeapRetained() {
    if (getUsedHeapBytes() > MAX_RETAINED_BYTES) {
      System.gc();
    }
    return getUsedHeapBytes() > MAX_RETAINED_BYTES;
  }

  private static long getUsedHeapBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
