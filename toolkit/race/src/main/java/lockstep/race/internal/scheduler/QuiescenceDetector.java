package lockstep.race.internal.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import lockstep.race.internal.db.LockWait;
import lockstep.race.internal.db.LockWaitDetector;

/**
 * Waits until no actor can run without the scheduler. The poll interval changes only how soon it
 * returns, never its result.
 */
final class QuiescenceDetector {
  private static final long FIRST_POLL_NANOS = 200_000;
  // A short timeout costs CPU time, and without an open transaction a wait is unlikely.
  private static final long UNCONTENDED_FIRST_POLL_NANOS = 10_000_000;
  private static final long MIN_POLL_INTERVAL_NANOS = 50_000;
  private static final long MAX_POLL_INTERVAL_NANOS = 2_000_000;

  private final ActorThreadRegistry registry;
  private final ExecutionContext context;
  private final ProgressWatchdog watchdog;

  QuiescenceDetector(ActorThreadRegistry registry, ExecutionContext context) {
    this.registry = registry;
    this.context = context;
    watchdog = new ProgressWatchdog(context.sourceLocator, () -> context.definition.watchdogLimits);
  }

  /** Returns the actors that are blocked. All the others have paused or finished. */
  Map<ActorThread, BlockingReason> awaitQuiescence(ActorThread resumed) {
    List<ActorThread> resumedFirst = new ArrayList<>(registry.actors);
    resumedFirst.remove(resumed);
    resumedFirst.addFirst(resumed);

    Map<ActorThread, BlockingReason> previous = Map.of();
    while (true) {
      long changeCount = registry.getChangeCount();
      Map<ActorThread, BlockingReason> blocked = new LinkedHashMap<>();
      for (ActorThread actor : resumedFirst) {
        awaitPausedOrBlocked(actor).ifPresent(reason -> blocked.put(actor, reason));
      }
      // One actor may have unblocked another that was already polled, hence the second pass.
      boolean isConfirmed = blocked.equals(previous) && changeCount == registry.getChangeCount();
      if (blocked.isEmpty() || (isConfirmed && !hasDatabaseDeadlock(blocked))) {
        return blocked;
      }
      if (isConfirmed) {
        watchdog.checkProgress(resumed);
        registry.awaitChange(MAX_POLL_INTERVAL_NANOS);
      }
      previous = blocked;
    }
  }

  /** Waits until the blocked statement of {@code actor} has returned. */
  void awaitStatementEnd(ActorThread actor) {
    while (actor.getPhase() == ActorThread.Phase.RUNNING) {
      watchdog.checkProgress(actor);
      registry.awaitChange(MAX_POLL_INTERVAL_NANOS);
    }
  }

  private Optional<BlockingReason> awaitPausedOrBlocked(ActorThread actor) {
    if (!isRunning(actor)) {
      return Optional.empty();
    }
    Supplier<Optional<BlockingReason>> databaseObservation = Optional::empty;
    RunningStatement observed = null;
    JavaWaitObservation javaObservation =
        new JavaWaitObservation(actor, registry, context.helperThreads);
    long intervalNanos =
        actor.isBlocked()
            ? 0
            : context.connections.hasOpenTransaction()
                ? FIRST_POLL_NANOS
                : UNCONTENDED_FIRST_POLL_NANOS;
    while (isRunning(actor)) {
      registry.awaitChange(intervalNanos);
      intervalNanos =
          Math.clamp(intervalNanos * 3 / 2, MIN_POLL_INTERVAL_NANOS, MAX_POLL_INTERVAL_NANOS);
      RunningStatement statement = actor.getRunningStatement();
      if (statement != null && !statement.equals(observed)) {
        observed = statement;
        LockWaitDetector.Observation observation = statement.detector().startObservation();
        databaseObservation = () -> observation.poll().map(BlockingReason.InDatabase::new);
      }
      Optional<BlockingReason> reason =
          statement == null ? javaObservation.poll() : databaseObservation.get();
      if (reason.isPresent() && isRunning(actor)) {
        return reason;
      }
      context.unobservedSql.throwIfReported();
      watchdog.checkProgress(actor);
    }
    return Optional.empty();
  }

  private static boolean isRunning(ActorThread actor) {
    return actor.getPhase() == ActorThread.Phase.RUNNING && actor.getState() != Thread.State.NEW;
  }

  /** Returns whether sessions wait in a cycle, which every database breaks by choosing a victim. */
  private boolean hasDatabaseDeadlock(Map<ActorThread, BlockingReason> blocked) {
    if (blocked.size() == registry.actors.size()
        && blocked.size() > 1
        && blocked.containsValue(new BlockingReason.InDatabase(new LockWait.BlockedByUnknown()))) {
      return true;
    }
    Map<Long, Long> blockerIds = new HashMap<>();
    blocked.forEach(
        (actor, reason) -> {
          RunningStatement statement = actor.getRunningStatement();
          if (statement != null
              && reason instanceof BlockingReason.InDatabase(LockWait.BlockedBy(long blockerId))) {
            blockerIds.put(statement.detector().getSessionId(), blockerId);
          }
        });
    // A session that waits for one that does not wait is not part of a cycle.
    int previousSize;
    do {
      previousSize = blockerIds.size();
      blockerIds.values().removeIf(blockerId -> !blockerIds.containsKey(blockerId));
    } while (blockerIds.size() < previousSize);
    return !blockerIds.isEmpty();
  }
}
