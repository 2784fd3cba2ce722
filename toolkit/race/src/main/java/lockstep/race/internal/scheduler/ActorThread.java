package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.sql.DataSource;
import lockstep.race.internal.classloading.ExecutionListener;
import lockstep.race.internal.db.DirectSqlListener;
import lockstep.race.internal.db.PoolClient;
import lockstep.race.internal.memory.PollingLoopDetector;
import lockstep.race.internal.model.ActorState;
import lockstep.race.internal.scheduler.PausePoint.PointType;
import org.jspecify.annotations.Nullable;

/**
 * Runs one actor, and pauses it wherever the scheduler may switch to another.
 *
 * <p>One letter of a schedule takes the actor into any Java locks that are free, through one
 * statement, and up to its next lock or statement. Those are its regular pauses. A search also
 * pauses between any two operations that another actor can observe.
 */
final class ActorThread extends ManagedThread implements DirectSqlListener, PoolClient {
  enum Phase {
    /** Running, or blocked inside the database or a library. */
    RUNNING,
    /** At a {@link PausePoint}. */
    PAUSED,
    /** Back from a blocking call, and suspended until no other actor is running. */
    WOKEN,
    DONE
  }

  final int index;
  final ActorState state;
  final JavaLockHandler locks;
  final JavaAccessHandler accesses;
  final PollingLoopDetector pollingLoops = new PollingLoopDetector();

  private final ExecutionContext context;
  private final ActorThreadRegistry registry;

  private volatile Phase phase = Phase.RUNNING;
  private volatile @Nullable PausePoint pausePoint;
  private volatile @Nullable BlockingReason blockingReason;
  private volatile @Nullable RunningStatement runningStatement;
  private volatile @Nullable Object pauseMonitor;
  private volatile boolean isParked;
  private volatile boolean isPolling;
  private volatile boolean mayExecuteStatement;
  private volatile boolean hasMadeObservableOperation = true;
  private int position;

  ActorThread(int index, ExecutionContext context, ActorThreadRegistry registry) {
    super(context.helperThreads.getGroup(), context.definition.actors.get(index).name);
    this.index = index;
    this.context = context;
    this.registry = registry;
    state = context.definition.actors.get(index);
    setContextClassLoader(state.contextLoader);
    locks = new JavaLockHandler(this, context, registry);
    accesses = new JavaAccessHandler(this, context, registry);
  }

  @Override
  public void run() {
    try {
      state.result = state.code.call();
    } catch (Throwable e) {
      state.failure = e;
    }
    try {
      pauseIfWoken();
      locks.removeReleasedLocks();
      throwIfAbandoned();
      context.timeline.recordResult(index, state, context.sourceLocator);
    } catch (ThreadAbandonedError abandoned) {
      state.result = null;
    } finally {
      enterPhase(Phase.DONE);
    }
  }

  @Override
  public ExecutionListener getListener() {
    return accesses;
  }

  @Override
  public void onDirectSql() throws SQLException {
    throw context.unobservedSql.reportDirectSql();
  }

  @Override
  public Connection borrowConnection(Object pool, int maxConnections, DataSource target)
      throws SQLException {
    throwIfAbandoned();
    return context.pools.borrowConnection(this, pool, maxConnections, target);
  }

  Phase getPhase() {
    return phase;
  }

  /** Returns where it would continue. A statement that can resume or time out has a point too. */
  @Nullable PausePoint getPausePoint() {
    return pausePoint;
  }

  @Nullable RunningStatement getRunningStatement() {
    return runningStatement;
  }

  boolean isParkedByScheduler() {
    return isParked;
  }

  boolean isPausedOnMonitor(int identityHashCode) {
    Object monitor = pauseMonitor;
    return monitor != null && System.identityHashCode(monitor) == identityHashCode;
  }

  /** Returns whether the scheduler has seen it blocked inside the database or a library. */
  boolean isBlocked() {
    return blockingReason != null;
  }

  /** Returns whether its latest loop iteration changed nothing. */
  boolean isPolling() {
    return isPolling;
  }

  boolean isReady() {
    PausePoint point = pausePoint;
    return point != null && point.blocker().get() == null;
  }

  /** Returns why it is waiting, or null. Valid while no actor is running. */
  @Nullable BlockingReason getBlockingReason() {
    PausePoint point = pausePoint;
    return phase == Phase.PAUSED && point != null ? point.blocker().get() : blockingReason;
  }

  /** Called by the scheduler when it sees this actor blocked, which ends the actor's step. */
  void setBlocked(BlockingReason reason) {
    blockingReason = reason;
    mayExecuteStatement = false;
    hasMadeObservableOperation = true;
    RunningStatement statement = runningStatement;
    if (pausePoint == null
        && statement != null
        && statement.hasExplicitTimeout()
        && statement.detector().canTimeOut()) {
      pausePoint =
          new PausePoint(
              PointType.LOCK, "the lock wait times out", position, true, () -> null, () -> true);
    }
  }

  /** Lets the scheduler choose when this actor's suspended statement requests its lock again. */
  void setResumable() {
    pausePoint =
        PausePoint.of(
            PointType.WAKE_UP, "the waiting statement resumes", ++position, /* isRegular= */ false);
  }

  /** Called by the scheduler before it resumes a blocked statement or makes it time out. */
  void clearPausePoint() {
    pausePoint = null;
  }

  /** Called by the scheduler to continue from {@link Phase#PAUSED} or {@link Phase#WOKEN}. */
  void release() {
    PausePoint point = pausePoint;
    if (point != null) {
      mayExecuteStatement |= point.isRegular();
      hasMadeObservableOperation = false;
      isPolling = false;
      pausePoint = null;
    }
    accesses.recordOpenCalls();
    Object monitor = pauseMonitor;
    if (monitor == null) {
      phase = Phase.RUNNING;
      LockSupport.unpark(this);
    } else {
      synchronized (monitor) {
        phase = Phase.RUNNING;
        monitor.notifyAll();
      }
    }
  }

  /** Pauses if the operation that follows must start a new step. */
  void reachPoint(PointType type, Supplier<String> description, boolean isObservable) {
    pauseIfWoken();
    position++;
    boolean isRegular = type != PointType.MEMORY_ACCESS && !mayExecuteStatement;
    boolean isStop =
        context.plan.isSearch()
            ? isObservable && hasMadeObservableOperation
            : context.plan.hasStop(index, position);
    if (isRegular || isStop) {
      pause(PausePoint.of(type, description.get(), position, isRegular), null);
    }
    if (type != PointType.MEMORY_ACCESS) {
      pollingLoops.onStatementOrLock();
    }
    if (type == PointType.STATEMENT) {
      mayExecuteStatement = false;
    }
    if (isObservable) {
      hasMadeObservableOperation = true;
    }
  }

  /**
   * Pauses until {@code blocker} returns null and the scheduler chooses this actor.
   *
   * @param monitor a monitor that is released during the pause, as in {@link Object#wait}
   */
  void awaitUnblocked(
      PointType type,
      String description,
      Supplier<@Nullable BlockingReason> blocker,
      BooleanSupplier timesOut,
      @Nullable Object monitor) {
    mayExecuteStatement = false;
    pause(
        new PausePoint(type, description, ++position, type != PointType.WAKE_UP, blocker, timesOut),
        monitor);
    hasMadeObservableOperation = true;
  }

  void setPolling() {
    isPolling = true;
    hasMadeObservableOperation = true;
  }

  void beginStatement(RunningStatement statement) {
    locks.removeReleasedLocks();
    statement.detector().beforeStatement();
    runningStatement = statement;
  }

  /** Returns whether the statement was blocked. */
  boolean endStatement() {
    runningStatement = null;
    return pauseIfWoken();
  }

  /** Keeps an actor that another one has woken from running at the same time as that one. */
  boolean pauseIfWoken() {
    if (blockingReason == null) {
      return false;
    }
    pausePoint = null;
    park(Phase.WOKEN);
    return true;
  }

  private void pause(PausePoint point, @Nullable Object monitor) {
    throwIfAbandoned();
    locks.removeReleasedLocks();
    pauseMonitor = monitor;
    pausePoint = point;
    try {
      park(Phase.PAUSED);
    } finally {
      pauseMonitor = null;
    }
  }

  private void park(Phase pausedPhase) {
    isParked = true;
    enterPhase(pausedPhase);
    Object monitor = pauseMonitor;
    boolean wasInterrupted = false;
    while (phase == pausedPhase && !isAbandoned()) {
      try {
        if (monitor == null) {
          LockSupport.park(this);
        } else {
          monitor.wait();
        }
        wasInterrupted |= Thread.interrupted();
      } catch (InterruptedException e) {
        wasInterrupted = true;
      }
    }
    isParked = false;
    throwIfAbandoned();
    if (wasInterrupted) {
      interrupt();
    }
  }

  private void enterPhase(Phase next) {
    blockingReason = null;
    phase = next;
    registry.signalChange();
  }
}
