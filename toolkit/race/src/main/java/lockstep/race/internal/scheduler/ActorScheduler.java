package lockstep.race.internal.scheduler;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lockstep.race.Verdict;
import lockstep.race.internal.db.LockWait;
import lockstep.race.internal.db.LockWaitDetector;
import lockstep.race.internal.model.SearchKnowledge;
import lockstep.race.internal.scheduler.PausePoint.PointType;

/** Runs one actor at a time. Between its calls, every actor is paused, blocked or finished. */
final class ActorScheduler {
  private static final Duration UNWIND_TIMEOUT = Duration.ofMillis(500);

  private final ExecutionContext context;
  private final ActorThreadRegistry registry;
  private boolean hasUncontrolledWakeUp;

  ActorScheduler(ExecutionContext context) {
    this.context = context;
    registry = new ActorThreadRegistry(context);
  }

  ActorThreadRegistry getRegistry() {
    return registry;
  }

  /** Returns whether a database server may have chosen between several waiting statements. */
  boolean hasUncontrolledWakeUp() {
    return hasUncontrolledWakeUp;
  }

  /** Runs each actor up to its first pause. */
  void startActors() {
    registry.actors.forEach(this::startActor);
    abortIfDeadlocked();
  }

  void startActor(ActorThread actor) {
    actor.start();
    awaitQuiescence(actor);
    resumeWokenActors();
  }

  void runStep(ActorThread actor) {
    resumeActor(actor);
    resumeWokenActors();
    while (registry.actors.stream().noneMatch(ActorThread::isReady)
        && timeOutRestartingStatement()) {
      resumeWokenActors();
    }
    abortIfDeadlocked();
  }

  /** Ends the actors that have not finished. */
  void stopActors() throws SQLException {
    List<ActorThread> unfinished =
        registry.actors.stream()
            .filter(actor -> actor.getPhase() != ActorThread.Phase.DONE)
            .toList();
    unfinished.forEach(ActorThread::abandon);
    for (ActorThread actor : unfinished) {
      RunningStatement statement = actor.getRunningStatement();
      if (statement == null) {
        awaitTermination(actor);
      } else {
        statement.detector().cancel(actor);
      }
    }
    for (ActorThread actor : unfinished) {
      context.connections.rollBackAbandonedTransactions();
      awaitTermination(actor);
    }
  }

  private void resumeActor(ActorThread actor) {
    List<ActorThread> waiters = findDatabaseWaiters();
    waiters.remove(actor);
    if (waiters.size() > 1) {
      suspendOnWakeUp(waiters);
    }
    int lockReleaseCount = context.connections.getLockReleaseCount();
    context.steps.recordActor(actor.index);
    if (actor.getPhase() == ActorThread.Phase.PAUSED) {
      actor.release();
    } else {
      resumeStatement(actor);
    }
    awaitQuiescence(actor);
    resumeSuspendedStatements(lockReleaseCount);
  }

  private void resumeStatement(ActorThread actor) {
    boolean isWakeUp = isResumable(actor);
    actor.clearPausePoint();
    if (isWakeUp) {
      getDetector(actor).resume();
    } else {
      getDetector(actor).timeOut();
      new QuiescenceDetector(registry, context).awaitStatementEnd(actor);
    }
  }

  private void suspendOnWakeUp(List<ActorThread> waiters) {
    for (ActorThread waiter : waiters) {
      hasUncontrolledWakeUp |= !getDetector(waiter).suspendOnWakeUp();
    }
    // A statement that spins instead of sleeping must reach its gate before the lock is released.
    awaitQuiescence(waiters.getFirst());
  }

  /** One suspended statement continues at once. Several become a choice for the search. */
  private void resumeSuspendedStatements(int initialReleaseCount) {
    int knownReleaseCount = initialReleaseCount;
    while (true) {
      boolean hasReleasedLocks = context.connections.getLockReleaseCount() != knownReleaseCount;
      knownReleaseCount = context.connections.getLockReleaseCount();
      List<ActorThread> suspended = findDatabaseWaiters();
      suspended.removeIf(
          actor ->
              !isWaiting(actor, LockWait.Suspended.class)
                  && !isWaiting(actor, LockWait.Restarting.class));
      ActorThread resumed = null;
      for (ActorThread actor : suspended) {
        if (isResumable(actor)) {
          continue;
        }
        if (hasReleasedLocks && suspended.size() > 1) {
          context.steps.recordActor(actor.index);
          actor.setResumable();
        } else if (hasReleasedLocks || isWaiting(actor, LockWait.Suspended.class)) {
          getDetector(actor).resume();
          resumed = actor;
        }
      }
      if (resumed == null) {
        findDatabaseWaiters().stream()
            .filter(actor -> !suspended.contains(actor))
            .forEach(actor -> getDetector(actor).resume());
        return;
      }
      awaitQuiescence(resumed);
    }
  }

  /** In a replay, an actor continues after a wait without a letter, unless it has a stop there. */
  private void resumeWokenActors() {
    while (!context.plan.isSearch()) {
      Optional<ActorThread> next =
          Stream.concat(findDatabaseWaiters().stream(), registry.actors.stream())
              .filter(actor -> actor.isReady() && isResumable(actor) && !actor.isPolling())
              .filter(
                  actor ->
                      !context.plan.hasStop(
                          actor.index, Objects.requireNonNull(actor.getPausePoint()).position()))
              .findFirst();
      if (next.isEmpty()) {
        return;
      }
      resumeActor(next.get());
    }
  }

  private void awaitQuiescence(ActorThread resumed) {
    ActorThread next = resumed;
    while (next != null) {
      new QuiescenceDetector(registry, context).awaitQuiescence(next).forEach(this::recordBlocked);
      next =
          registry.actors.stream()
              .filter(actor -> actor.getPhase() == ActorThread.Phase.WOKEN)
              .findFirst()
              .orElse(null);
      if (next != null) {
        context.steps.recordActor(next.index);
        next.release();
      }
    }
  }

  private void recordBlocked(ActorThread actor, BlockingReason reason) {
    if (!actor.isBlocked()) {
      String description = registry.describeWait(actor, reason);
      if (reason instanceof BlockingReason.InDatabase) {
        context.timeline.recordStatementWait(actor.index, description);
      } else {
        context.timeline.recordJavaWait(
            actor.index,
            "Java code",
            description,
            ActorResultFormatter.findLocation(actor.getStackTrace(), context.sourceLocator));
      }
    }
    if (reason instanceof BlockingReason.ForConnection) {
      context.plan.knowledge().addObservation(SearchKnowledge.Observation.POOL_EXHAUSTED);
    }
    actor.setBlocked(reason);
  }

  /** H2 detects no deadlock among restarting statements: the one that waited longest times out. */
  private boolean timeOutRestartingStatement() {
    Optional<ActorThread> victim =
        findDatabaseWaiters().stream()
            .filter(actor -> isWaiting(actor, LockWait.Restarting.class))
            .findFirst();
    victim.ifPresent(this::resumeActor);
    return victim.isPresent();
  }

  private void abortIfDeadlocked() {
    List<String> waits = new ArrayList<>();
    for (ActorThread actor : registry.actors) {
      BlockingReason reason = actor.getBlockingReason();
      if (reason instanceof BlockingReason.ForLock && context.definition.hasSeparateServers) {
        throw new ScheduleAbortedException(
            Verdict.SHARED_MONITOR,
            actor.getName()
                + " waits for a Java lock that another server holds. Real servers share no monitor, not even a string's, so this lock would exclude nobody.");
      }
      if (reason != null) {
        boolean hasBlockerFinished =
            registry
                .findBlocker(reason)
                .filter(blocker -> blocker.getPhase() == ActorThread.Phase.DONE)
                .isPresent();
        waits.add(
            actor.getName()
                + " "
                + registry.describeWait(actor, reason)
                + (hasBlockerFinished ? ", who ended with neither a commit nor a rollback" : ""));
      }
    }
    if (!waits.isEmpty() && registry.actors.stream().noneMatch(ActorThread::isReady)) {
      throw new ScheduleAbortedException(
          Verdict.DEADLOCK,
          "Deadlock: " + String.join(", and ", waits) + ". No actor can continue.");
    }
  }

  /** Returns the actors that are blocked in a statement, in the order in which they arrived. */
  private List<ActorThread> findDatabaseWaiters() {
    List<ActorThread> waiters = new ArrayList<>(registry.actors);
    waiters.removeIf(actor -> actor.getRunningStatement() == null);
    waiters.sort(
        Comparator.comparingInt(
            actor -> Objects.requireNonNull(actor.getRunningStatement()).sequenceNumber()));
    return waiters;
  }

  private static boolean isWaiting(ActorThread actor, Class<? extends LockWait> type) {
    return actor.getBlockingReason() instanceof BlockingReason.InDatabase(LockWait cause)
        && type.isInstance(cause);
  }

  private static boolean isResumable(ActorThread actor) {
    PausePoint point = actor.getPausePoint();
    return point != null && point.type() == PointType.WAKE_UP;
  }

  private static LockWaitDetector getDetector(ActorThread actor) {
    return Objects.requireNonNull(actor.getRunningStatement()).detector();
  }

  private static void awaitTermination(ActorThread actor) {
    try {
      actor.join(UNWIND_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
