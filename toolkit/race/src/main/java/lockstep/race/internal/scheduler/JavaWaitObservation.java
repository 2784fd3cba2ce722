package lockstep.race.internal.scheduler;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Detects an actor that is blocked where there is no hook: in a library's monitor, a semaphore or a
 * connection pool. It uses no evidence from before its creation.
 */
final class JavaWaitObservation {
  private static final int STACK_DEPTH = 32;
  // Such a wait ends when a thread that is not an actor finishes its work.
  private static final Pattern WAIT_FOR_OTHER_THREAD =
      Pattern.compile(
          "java\\.util\\.concurrent\\.(FutureTask|ForkJoinTask)\\..*|java\\.lang\\.(Virtual)?Thread\\.join|.*\\.awaitTermination");

  private final ActorThread actor;
  private final ActorThreadRegistry registry;
  private final HelperThreads helperThreads;
  private final Map<Thread, Long> parkCountsBeforeUnpark = new HashMap<>();

  JavaWaitObservation(
      ActorThread actor, ActorThreadRegistry registry, HelperThreads helperThreads) {
    this.actor = actor;
    this.registry = registry;
    this.helperThreads = helperThreads;
  }

  Optional<BlockingReason> poll() {
    if (!isStopped(actor.getState()) || actor.isParkedByScheduler()) {
      return Optional.empty();
    }
    ThreadInfo info = getThreadInfo(actor);
    if (info == null
        || !isStopped(info.getThreadState())
        || actor.isParkedByScheduler()
        || actor.getRunningStatement() != null) {
      return Optional.empty();
    }
    // The explorer's own pool is opening a connection, which no other actor can delay.
    if (hasFrame(info, frame -> frame.getClassName().startsWith("lockstep.race.internal.db."))) {
      return Optional.empty();
    }
    boolean isInPool =
        hasFrame(info, frame -> frame.getMethodName().equals("getConnection")) && !isSleeping(info);
    if (info.getThreadState() == Thread.State.BLOCKED
        || (info.getLockOwnerId() >= 0 && isParked(info))) {
      return info.getThreadState() == Thread.State.TIMED_WAITING
          ? Optional.empty()
          : findStableHolder(info).map(BlockingReason.ForLock::new);
    }
    if ((info.getThreadState() == Thread.State.TIMED_WAITING && !isInPool)
        || isWaitingForOtherThread(info)) {
      return Optional.empty();
    }
    if (!helperThreads.findLiveThreads().stream().allMatch(thread -> isIdle(thread, isInPool))) {
      // A busy thread may unpark the actor, so earlier evidence on the actor is obsolete.
      parkCountsBeforeUnpark.remove(actor);
      return Optional.empty();
    }
    if (isParked(info) && !hasParkedAgain(actor, info)) {
      return Optional.empty();
    }
    return Optional.of(
        isInPool ? new BlockingReason.ForConnection() : new BlockingReason.ForLock(null));
  }

  /** A lock of any other thread, or of an actor that is running, is about to be released. */
  private Optional<ActorThread> findStableHolder(ThreadInfo info) {
    return registry
        .findByThreadId(info.getLockOwnerId())
        .filter(holder -> holder.getPhase() != ActorThread.Phase.RUNNING || holder.isBlocked())
        .filter(holder -> !holder.isPausedOnMonitor(info.getLockInfo().getIdentityHashCode()));
  }

  /** A pool's thread may sleep, or wait for the network, while it creates a connection. */
  private boolean isIdle(Thread helper, boolean mayCreateConnection) {
    ThreadInfo info = getThreadInfo(helper);
    if (info == null) {
      return true;
    }
    if (isStopped(info.getThreadState()) && isParked(info)) {
      return hasParkedAgain(helper, info);
    }
    if (info.isInNative() || isSleeping(info)) {
      return !mayCreateConnection;
    }
    return info.getThreadState() == Thread.State.WAITING
        || info.getThreadState() == Thread.State.TIMED_WAITING;
  }

  /** A thread appears parked for a while after it is released, so wake it and see if it parks. */
  private boolean hasParkedAgain(Thread thread, ThreadInfo info) {
    if (parkCountsBeforeUnpark.putIfAbsent(thread, info.getWaitedCount()) == null) {
      LockSupport.unpark(thread);
    }
    return info.getWaitedCount() > parkCountsBeforeUnpark.getOrDefault(thread, Long.MAX_VALUE);
  }

  private static boolean isWaitingForOtherThread(ThreadInfo info) {
    return hasFrame(
            info,
            frame ->
                WAIT_FOR_OTHER_THREAD
                    .matcher(frame.getClassName() + "." + frame.getMethodName())
                    .matches())
        || (hasFrame(info, frame -> frame.getClassName().endsWith(".CompletableFuture"))
            && !ForkJoinPool.commonPool().isQuiescent());
  }

  private static @Nullable ThreadInfo getThreadInfo(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadInfo(thread.threadId(), STACK_DEPTH);
  }

  private static boolean hasFrame(ThreadInfo info, Predicate<StackTraceElement> condition) {
    return Arrays.stream(info.getStackTrace()).anyMatch(condition);
  }

  private static boolean isParked(ThreadInfo info) {
    return info.getStackTrace().length > 0
        && info.getStackTrace()[0].getMethodName().equals("park");
  }

  private static boolean isSleeping(ThreadInfo info) {
    return info.getStackTrace().length > 0
        && info.getStackTrace()[0].getMethodName().startsWith("sleep");
  }

  private static boolean isStopped(Thread.State state) {
    return state == Thread.State.BLOCKED
        || state == Thread.State.WAITING
        || state == Thread.State.TIMED_WAITING;
  }
}
