package lockstep.race.internal.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import lockstep.race.internal.db.LockWait;

/** The actor threads of one execution, and which of them blocks which. */
final class ActorThreadRegistry {
  final List<ActorThread> actors = new ArrayList<>();

  private final ConnectionTracker connections;
  private final Semaphore changeSignal = new Semaphore(0);
  private final AtomicLong changeCount = new AtomicLong();

  ActorThreadRegistry(ExecutionContext context) {
    connections = context.connections;
    for (int index = 0; index < context.definition.actors.size(); index++) {
      actors.add(new ActorThread(index, context, this));
    }
  }

  /** Called when an actor has paused or finished. */
  void signalChange() {
    changeCount.incrementAndGet();
    changeSignal.release();
  }

  long getChangeCount() {
    return changeCount.get();
  }

  /** Returns when an actor pauses or finishes, or after the timeout. */
  void awaitChange(long timeoutNanos) {
    try {
      if (ShortWaitTimer.SYSTEM.tryAcquire(changeSignal, timeoutNanos)) {
        changeSignal.drainPermits();
      }
    } catch (InterruptedException e) {
      throw ScheduleAbortedException.createCancellation();
    }
  }

  Optional<ActorThread> findMonitorHolder(Object monitor) {
    return actors.stream().filter(actor -> actor.locks.holdsMonitor(monitor)).findFirst();
  }

  Optional<ActorThread> findByThreadId(long threadId) {
    return actors.stream().filter(actor -> actor.threadId() == threadId).findFirst();
  }

  Optional<ActorThread> findBlocker(BlockingReason reason) {
    if (reason instanceof BlockingReason.InDatabase(LockWait.BlockedBy(long sessionId))) {
      return connections.findLastUser(sessionId);
    }
    return reason instanceof BlockingReason.ForLock lock
        ? Optional.ofNullable(lock.holder())
        : Optional.empty();
  }

  /** Returns a phrase such as "waits for Alice". */
  String describeWait(ActorThread waiter, BlockingReason reason) {
    Optional<ActorThread> blocker = findBlocker(reason);
    if (blocker.isPresent()) {
      return blocker.get().index == waiter.index
          ? "waits for its own other connection"
          : "waits for " + blocker.get().getName();
    }
    return "waits for " + reason.describeTarget();
  }
}
