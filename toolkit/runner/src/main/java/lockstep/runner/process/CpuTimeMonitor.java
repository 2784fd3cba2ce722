package lockstep.runner.process;

import java.time.Duration;
import java.util.Optional;
import lockstep.runner.process.WorkerFailureException.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Detects that a worker has timed out. The limit is in CPU time, which does not depend on system
 * load. Blocked code uses no CPU time, so a long idle period is also a timeout. That period is
 * measured in polls, not wall-clock time, so that suspending the machine does not count.
 */
final class CpuTimeMonitor {
  static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  // An idle JVM uses about 0.2% of a core. A runnable one falls below this share only if about a
  // hundred other processes compete for its core.
  private static final double IDLE_CPU_SHARE = 0.012;
  // Bounds the elapsed time of code that sleeps and polls: it stays above the idle threshold, but
  // would need many minutes to reach the CPU limit.
  private static final int MAX_ELAPSED_TIME_FACTOR = 30;

  private final Duration limit;
  private final Duration idleTimeout;
  private Duration elapsedTime = Duration.ZERO;
  private Duration elapsedTimeAtWindowStart = Duration.ZERO;
  private @Nullable Duration cpuTimeAtStart;
  private Duration cpuTimeAtWindowStart = Duration.ZERO;

  CpuTimeMonitor(Duration limit, Duration idleTimeout) {
    this.limit = limit;
    this.idleTimeout = idleTimeout;
  }

  /**
   * Records one poll.
   *
   * @param cpuTime the total CPU time that the worker has used since it started; empty if no
   *     current value is available
   * @throws WorkerFailureException if the worker has timed out
   */
  void recordSample(Optional<Duration> cpuTime) throws WorkerFailureException {
    elapsedTime = elapsedTime.plus(POLL_INTERVAL);
    if (cpuTime.isPresent()) {
      checkCpuTime(cpuTime.get());
    }
    if (elapsedTime.compareTo(limit.multipliedBy(MAX_ELAPSED_TIME_FACTOR)) >= 0) {
      throw new WorkerFailureException(
          Reason.IDLE, "timed out after " + elapsedTime.toSeconds() + " s");
    }
  }

  private void checkCpuTime(Duration cpuTime) throws WorkerFailureException {
    if (cpuTimeAtStart == null) {
      cpuTimeAtStart = cpuTime;
      startWindow(cpuTime);
    }
    Duration usedCpuTime = cpuTime.minus(cpuTimeAtStart);
    if (usedCpuTime.compareTo(limit) > 0) {
      throw new WorkerFailureException(
          Reason.CPU_LIMIT_EXCEEDED, "exceeded the CPU time limit of " + limit.toSeconds() + " s");
    }
    Duration window = elapsedTime.minus(elapsedTimeAtWindowStart);
    if (window.compareTo(idleTimeout) >= 0) {
      if (cpuTime.minus(cpuTimeAtWindowStart).toMillis() < window.toMillis() * IDLE_CPU_SHARE) {
        throw new WorkerFailureException(
            Reason.IDLE,
            "timed out after %d s with only %d ms of CPU time"
                .formatted(elapsedTime.toSeconds(), usedCpuTime.toMillis()));
      }
      startWindow(cpuTime);
    }
  }

  private void startWindow(Duration cpuTime) {
    elapsedTimeAtWindowStart = elapsedTime;
    cpuTimeAtWindowStart = cpuTime;
  }
}
