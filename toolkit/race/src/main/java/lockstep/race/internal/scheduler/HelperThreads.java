package lockstep.race.internal.scheduler;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The threads that the set-up or the actors have started, such as those of a connection pool. */
final class HelperThreads {
  private static final int MAX_POLLS = 500;
  private static final long POLL_INTERVAL_NANOS = 200_000;

  private final ThreadGroup group = new ThreadGroup("race");
  private final List<ThreadGroup> groups = new CopyOnWriteArrayList<>(List.of(group));

  /** Adds the threads of an application that an earlier execution started. */
  void addGroup(ThreadGroup applicationGroup) {
    if (!groups.contains(applicationGroup)) {
      groups.add(applicationGroup);
    }
  }

  ThreadGroup getGroup() {
    return group;
  }

  /** Gives work that an actor started and did not wait for a chance to execute its SQL. */
  void awaitRunningThreads() {
    for (int poll = 0;
        poll < MAX_POLLS && findLiveThreads().stream().anyMatch(this::isRunning);
        poll++) {
      ShortWaitTimer.SYSTEM.parkNanos(POLL_INTERVAL_NANOS);
    }
  }

  List<Thread> findLiveThreads() {
    return groups.stream().flatMap(HelperThreads::findLiveThreads).toList();
  }

  // An application's web server is always runnable, because it waits for the network.
  @SuppressWarnings("ReferenceEquality")
  private boolean isRunning(Thread thread) {
    if (thread.getState() != Thread.State.RUNNABLE) {
      return false;
    }
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.threadId());
    return info != null && !(info.isInNative() && thread.getThreadGroup() != group);
  }

  private static Stream<Thread> findLiveThreads(ThreadGroup group) {
    Thread[] threads = new Thread[group.activeCount() * 2 + 1];
    return Arrays.stream(threads, 0, group.enumerate(threads))
        .filter(thread -> !(thread instanceof ManagedThread));
  }
}
