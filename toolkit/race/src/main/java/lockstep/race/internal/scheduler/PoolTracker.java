package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import lockstep.race.internal.dependency.DependencyRule;
import lockstep.race.internal.dependency.ResourceAccess;
import lockstep.race.internal.model.SearchKnowledge;

/** The connections that the actors of one execution hold from simulated pools. */
final class PoolTracker {
  // Java objects are numbered from 1, so this conflicts only with itself.
  private static final ResourceAccess POOL_ACCESS =
      new ResourceAccess(
          DependencyRule.JAVA_STATE,
          ResourceAccess.ResourceType.JAVA_OBJECT,
          "simulated pool",
          0,
          null,
          true);

  private static final class PoolState {
    final Map<Connection, Integer> holdersByConnection = new ConcurrentHashMap<>();
    final Map<Integer, Integer> peakDemandByActor = new ConcurrentHashMap<>();

    int countOpenConnections() {
      holdersByConnection.keySet().removeIf(PoolTracker::isClosed);
      return holdersByConnection.size();
    }
  }

  private final ExecutionContext context;
  private final Map<Object, PoolState> pools = new ConcurrentHashMap<>();

  PoolTracker(ExecutionContext context) {
    this.context = context;
  }

  Connection borrowConnection(ActorThread actor, Object pool, int maxConnections, DataSource target)
      throws SQLException {
    PoolState state = pools.computeIfAbsent(pool, unused -> new PoolState());
    actor.reachPoint(PausePoint.PointType.LOCK, () -> "getConnection()", isContended());
    recordDemand(state, actor.index, maxConnections);
    recordAccess();
    if (state.countOpenConnections() >= maxConnections) {
      BlockingReason reason = new BlockingReason.ForConnection();
      context.timeline.recordJavaWait(
          actor.index,
          "getConnection()",
          "waits for " + reason.describeTarget(),
          context.sourceLocator.findCaller());
      actor.awaitUnblocked(
          PausePoint.PointType.LOCK,
          "getConnection()",
          () -> state.countOpenConnections() < maxConnections ? null : reason,
          () -> false,
          null);
      recordAccess();
    }
    Connection connection = target.getConnection();
    state.holdersByConnection.put(connection, actor.index);
    return connection;
  }

  /** Makes the current step conflict with each other step that takes or returns a connection. */
  void recordAccess() {
    if (!pools.isEmpty() && isContended()) {
      context.steps.recordAccess(POOL_ACCESS);
    }
  }

  /** Another schedule can exhaust the pool if the actors' peaks together exceed its size. */
  private void recordDemand(PoolState state, int actorIndex, int maxConnections) {
    state.holdersByConnection.keySet().removeIf(PoolTracker::isClosed);
    int heldCount = Collections.frequency(state.holdersByConnection.values(), actorIndex);
    state.peakDemandByActor.merge(actorIndex, heldCount + 1, Math::max);
    if (state.peakDemandByActor.values().stream().mapToInt(peak -> peak).sum() > maxConnections) {
      context.plan.knowledge().addObservation(SearchKnowledge.Observation.SIMULATED_POOL_CONTENDED);
    }
  }

  private boolean isContended() {
    return context
        .plan
        .knowledge()
        .hasObserved(SearchKnowledge.Observation.SIMULATED_POOL_CONTENDED);
  }

  private static boolean isClosed(Connection connection) {
    try {
      return connection.isClosed();
    } catch (SQLException connectionBroken) {
      return true;
    }
  }
}
