package lockstep.race.internal.scheduler;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import lockstep.race.Verdict;
import lockstep.race.internal.classloading.SourceLocator;
import lockstep.race.internal.model.WatchdogLimits;

/**
 * Aborts code that does not reach its next step. Time in which a thread waits for a processor does
 * not count, so load does not trigger it. Time in which classes are loaded counts only in part, so
 * neither does the first use of a framework.
 */
final class ProgressWatchdog {
  private static final Duration GRACE_PERIOD = Duration.ofMillis(100);
  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(50);
  // A longer gap between two samples means that the whole JVM was not running.
  private static final Duration MAX_SAMPLE_GAP = Duration.ofSeconds(1);
  private static final int CLASS_LOADING_DISCOUNT = 10;

  private static final class ThreadUsage {
    long sampleNanos = System.nanoTime();
    long loadedClassCount = getLoadedClassCount();
    long threadCpuNanos;
    long countedCpuNanos;
    long blockedNanos;

    ThreadUsage(Thread thread) {
      threadCpuNanos = getCpuNanos(thread);
    }
  }

  private final SourceLocator sourceLocator;
  private final Supplier<WatchdogLimits> limits;
  private final long startNanos = System.nanoTime();
  private final Map<Thread, ThreadUsage> usageByThread = new HashMap<>();

  ProgressWatchdog(SourceLocator sourceLocator, Supplier<WatchdogLimits> limits) {
    this.sourceLocator = sourceLocator;
    this.limits = limits;
  }

  void checkProgress(Thread thread) {
    long nowNanos = System.nanoTime();
    if (nowNanos - startNanos < GRACE_PERIOD.toNanos()) {
      return;
    }
    ThreadUsage usage = usageByThread.computeIfAbsent(thread, ThreadUsage::new);
    if (nowNanos - usage.sampleNanos < SAMPLE_INTERVAL.toNanos() || isUnderDebugger()) {
      return;
    }
    addSample(thread, usage, nowNanos);
    WatchdogLimits current = limits.get();
    if (usage.countedCpuNanos > current.cpuTime().toNanos()) {
      throw createAbort(
          thread,
          "%s used more than %s s of CPU time without finishing or reaching a statement%s. Check for an infinite loop.",
          current.cpuTime());
    }
    if (usage.blockedNanos > current.blockedTime().toNanos()) {
      throw createAbort(thread, "%s has been blocked for more than %s s%s.", current.blockedTime());
    }
  }

  private static void addSample(Thread thread, ThreadUsage usage, long nowNanos) {
    long cpuNanos = getCpuNanos(thread);
    long loadedClassCount = getLoadedClassCount();
    long usedNanos = Math.max(0, cpuNanos - usage.threadCpuNanos);
    usage.countedCpuNanos +=
        loadedClassCount == usage.loadedClassCount ? usedNanos : usedNanos / CLASS_LOADING_DISCOUNT;
    // A thread that waits for the network is runnable, but in native code.
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.threadId());
    if (info == null
        || info.getThreadState() != Thread.State.RUNNABLE
        || (info.isInNative() && usedNanos == 0)) {
      usage.blockedNanos += Math.min(nowNanos - usage.sampleNanos, MAX_SAMPLE_GAP.toNanos());
    }
    usage.sampleNanos = nowNanos;
    usage.threadCpuNanos = cpuNanos;
    usage.loadedClassCount = loadedClassCount;
  }

  private ScheduleAbortedException createAbort(Thread thread, String format, Duration limit) {
    String location = ActorResultFormatter.formatLocation(thread.getStackTrace(), sourceLocator);
    String seconds = BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
    return new ScheduleAbortedException(
        Verdict.WATCHDOG, format.formatted(thread.getName(), seconds, location));
  }

  private static long getCpuNanos(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
  }

  private static long getLoadedClassCount() {
    return ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
  }

  private static boolean isUnderDebugger() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));
  }
}
