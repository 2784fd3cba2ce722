package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import lockstep.race.InjectedFailure;
import lockstep.race.internal.dependency.StepEffects.AttemptResult;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import org.jspecify.annotations.Nullable;

/** Pauses an actor before each statement, injects the planned faults, and records the timeline. */
final class SchedulingInterceptor implements Interceptor {
  private static final String POSTGRESQL_DEADLOCK = "40P01";

  private final ExecutionContext context;
  private final boolean schedulesStatements;

  /** If {@code schedulesStatements} is false, statements are only recorded as dependencies. */
  SchedulingInterceptor(ExecutionContext context, boolean schedulesStatements) {
    this.context = context;
    this.schedulesStatements = schedulesStatements;
  }

  @Override
  public @Nullable Object intercept(JdbcCall call) throws SQLException {
    if (call.kind() != CallKind.CLOSE && Thread.currentThread() instanceof ManagedThread thread) {
      thread.throwIfAbandoned();
    }
    if (!(Thread.currentThread() instanceof ActorThread actor) || actor.isAbandoned()) {
      if (call.isStep()) {
        context.unobservedSql.requireKnownThread();
      }
      return proceed(call);
    }
    actor.pauseIfWoken();
    actor.accesses.onObservedJdbcCall();
    if (!schedulesStatements) {
      return call.isStep() ? execute(actor, call, 0) : proceed(call);
    }
    if (call.isStep()) {
      actor.reachPoint(PausePoint.PointType.STATEMENT, call::text, /* isObservable= */ true);
    }
    if (context.faults.shouldInjectFault(actor.index, call.kind())) {
      throw injectFault(actor, call);
    }
    Object result = call.isStep() ? executeAndRecord(actor, call) : proceed(call);
    boolean opensResource = call.kind() == CallKind.CONNECT || call.kind() == CallKind.PREPARE;
    if (opensResource && context.definition.forbidsLeaks) {
      context.leaks.recordOpen(
          Objects.requireNonNull(result), actor.getName(), context.sourceLocator.findCaller());
    }
    return result;
  }

  private @Nullable Object executeAndRecord(ActorThread actor, JdbcCall call) throws SQLException {
    String prefix =
        context.connections.isSecondConnection(actor, call.connection()) ? "[2nd connection] " : "";
    int number =
        context.timeline.recordStatement(
            actor.index, prefix + call.text(), call::outcome, context.sourceLocator.findCaller());
    return execute(actor, call, number);
  }

  /** {@code number} is 0 for a statement that the timeline does not show. */
  private @Nullable Object execute(ActorThread actor, JdbcCall call, int number)
      throws SQLException {
    RunningStatement statement = context.connections.beginOperation(call, actor);
    actor.beginStatement(statement);
    SQLException failure = null;
    try {
      return proceed(call);
    } catch (SQLException e) {
      failure = e;
      throw e;
    } finally {
      actor.pollingLoops.addEffects(
          context.connections.endOperation(call, statement.operation(), failure));
      context.steps.recordAttempt(
          statement.operation(), failure == null ? AttemptResult.COMPLETED : AttemptResult.FAILED);
      if (actor.endStatement()) {
        if (number > 0) {
          context.timeline.recordWakeUp(actor.index, number, call::outcome);
        }
      } else if (failure != null && POSTGRESQL_DEADLOCK.equals(failure.getSQLState())) {
        // Its timer started last, so only the load of the machine can have made it expire first.
        context.hasUnusualDeadlockVictim = true;
      }
      if (failure == null && number > 0) {
        context.history.add(actor.index, number, statement.operation(), call.hasChangedRows());
      }
    }
  }

  private InjectedFailure injectFault(ActorThread actor, JdbcCall call) throws SQLException {
    context.timeline.recordFault(actor.index, call, context.sourceLocator.findCaller());
    if (call.kind() == CallKind.CLOSE) {
      if (call.isStep()) {
        execute(actor, call, 0);
      } else {
        proceed(call);
      }
    }
    InjectedFailure failure = new InjectedFailure(call.kind(), call.method());
    actor.state.injectedFailures.add(failure);
    actor.pollingLoops.addEffects(1);
    return failure;
  }

  private @Nullable Object proceed(JdbcCall call) throws SQLException {
    if (call.kind() == CallKind.CLOSE) {
      context.leaks.recordClose(call.target());
      if (call.target() instanceof Connection) {
        context.pools.recordAccess();
      }
    }
    Object result = call.proceed();
    if (call.kind() == CallKind.CONNECT) {
      context.connections.registerProxy(Objects.requireNonNull(result));
    }
    return result;
  }
}
