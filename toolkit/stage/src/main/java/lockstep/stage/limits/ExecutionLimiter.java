package lockstep.stage.limits;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Limits the CPU time, wall time and heap use of one task on one thread. Instrumented code calls
 * {@link #checkCurrentThread} in every method and loop.
 */
public final class ExecutionLimiter implements AutoCloseable {
  private static final ThreadMXBean THREAD_MX_BEAN = ManagementFactory.getThreadMXBean();
  private static final ThreadLocal<@Nullable ExecutionLimiter> CURRENT_LIMITER =
      new ThreadLocal<>();
  private static final AtomicInteger ACTIVE_LIMITER_COUNT = new AtomicInteger();
  private static final long POLL_INTERVAL_NANOS = Duration.ofMillis(5).toNanos();
  private static final String HEAP_LIMIT_MESSAGE =
      "Stopped because more than half of the heap is in use.";
  // The wall time limit is higher, because machine load and lock waits add wall time but no CPU
  // time.
  private static final int WALL_TIME_PER_CPU_TIME = 10;

  private final Duration cpuLimit;
  private final long startNanos = System.nanoTime();
  private final long startCpuNanos = THREAD_MX_BEAN.getCurrentThreadCpuTime();
  private long lastPollNanos = startNanos;
  private @Nullable String exceededLimitMessage;

  private ExecutionLimiter(Duration cpuLimit) {
    this.cpuLimit = cpuLimit;
  }

  /** Applies {@code cpuLimit} to the current thread until the returned limiter is closed. */
  public static ExecutionLimiter limitCurrentThread(Duration cpuLimit) {
    ExecutionLimiter limiter = new ExecutionLimiter(cpuLimit);
    CURRENT_LIMITER.set(limiter);
    ACTIVE_LIMITER_COUNT.incrementAndGet();
    return limiter;
  }

  /**
   * Checks the current thread's limits. Called by instrumented code.
   *
   * @throws ExecutionLimitError if a limit is exceeded, and on every later call for the same
   *     limiter
   */
  public static void checkCurrentThread() {
    ExecutionLimiter limiter = CURRENT_LIMITER.get();
    if (limiter != null) {
      limiter.checkLimits();
    } else if (ACTIVE_LIMITER_COUNT.get() == 0) {
      throw new ExecutionLimitError(
          "Thread '"
              + Thread.currentThread().getName()
              + "' was still running after the request or race that started it had ended.");
    } else if (isHeapLimitExceeded()) {
      throw new ExecutionLimitError(HEAP_LIMIT_MESSAGE);
    }
  }

  public boolean isLimitExceeded() {
    return exceededLimitMessage != null;
  }

  @Override
  public void close() {
    ACTIVE_LIMITER_COUNT.decrementAndGet();
    CURRENT_LIMITER.remove();
  }

  private void checkLimits() {
    long nowNanos = System.nanoTime();
    if (exceededLimitMessage == null && nowNanos - lastPollNanos > POLL_INTERVAL_NANOS) {
      lastPollNanos = nowNanos;
      exceededLimitMessage = findExceededLimit(nowNanos);
    }
    if (exceededLimitMessage != null) {
      throw new ExecutionLimitError(exceededLimitMessage + " Check for an infinite loop.");
    }
  }

  private @Nullable String findExceededLimit(long nowNanos) {
    if (THREAD_MX_BEAN.getCurrentThreadCpuTime() - startCpuNanos > cpuLimit.toNanos()
        || nowNanos - startNanos > cpuLimit.multipliedBy(WALL_TIME_PER_CPU_TIME).toNanos()) {
      return "Stopped after " + Duration.ofNanos(nowNanos - startNanos).toSeconds() + " s.";
    }
    return isHeapLimitExceeded() ? HEAP_LIMIT_MESSAGE : null;
  }

  private static boolean isHeapLimitExceeded() {
    if (!isHalfOfHeapUsed()) {
      return false;
    }
    // Used heap includes garbage, so collect it and measure again.
    System.gc();
    return isHalfOfHeapUsed();
  }

  private static boolean isHalfOfHeapUsed() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2;
  }
}
