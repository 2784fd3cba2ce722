package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import lockstep.race.internal.db.LockWaitDetector;
import lockstep.race.internal.dependency.ReadOnlyQueries;
import lockstep.race.internal.dependency.SqlOperation;
import lockstep.race.internal.dependency.SqlOperation.OperationType;
import lockstep.race.internal.model.SearchKnowledge;
import lockstep.race.jdbc.JdbcCall;
import lockstep.race.jdbc.SqlFormatter;
import org.jspecify.annotations.Nullable;

/** The connections of one execution: the driver's object behind each proxy, and its transaction. */
final class ConnectionTracker {
  private static final Pattern EXPLICIT_TIMEOUT = Pattern.compile("(?i)\\bWAIT\\s+[\\d.]*[1-9]");

  private static final class TrackedConnection {
    final Connection delegate;
    @Nullable LockWaitDetector detector;
    @Nullable ActorThread lastUser;
    @Nullable SqlOperation lastOperation;
    boolean hasStartedTransaction;
    int uncommittedChangeCount;

    TrackedConnection(Connection delegate) {
      this.delegate = delegate;
    }
  }

  private final ExecutionContext context;
  private final Map<Object, TrackedConnection> connectionsByProxy = new LinkedHashMap<>();
  private final Map<Thread, Connection> openedConnections = new HashMap<>();
  private int statementCount;
  private int lockReleaseCount;

  ConnectionTracker(ExecutionContext context) {
    this.context = context;
  }

  Connection openConnection() throws SQLException {
    Connection connection = context.getBackend().connect();
    synchronized (this) {
      openedConnections.put(Thread.currentThread(), connection);
    }
    return connection;
  }

  /** Associates a proxy with the connection that the current thread has just opened. */
  synchronized void registerProxy(Object proxy) {
    connectionsByProxy.put(
        proxy,
        new TrackedConnection(
            Objects.requireNonNull(openedConnections.remove(Thread.currentThread()))));
  }

  synchronized boolean hasOpenTransaction() {
    return connectionsByProxy.values().stream()
        .anyMatch(
            connection ->
                connection.lastOperation != null
                    && connection.lastOperation.type() != OperationType.EXECUTE_AND_COMMIT);
  }

  /** Returns how many operations so far could have released a database lock. */
  synchronized int getLockReleaseCount() {
    return lockReleaseCount;
  }

  @SuppressWarnings("ReferenceEquality")
  synchronized RunningStatement beginOperation(JdbcCall call, ActorThread actor)
      throws SQLException {
    TrackedConnection connection = getTracked(call.connection());
    if (connection.lastOperation != null && connection.lastUser != actor) {
      context.plan.knowledge().addObservation(SearchKnowledge.Observation.SHARED_TRANSACTION);
    }
    connection.lastUser = actor;
    if (connection.detector == null) {
      connection.detector = context.getBackend().createLockWaitDetector(connection.delegate);
    }
    SqlOperation operation =
        new SqlOperation(
            getOperationType(call),
            call.getStatements(),
            call.getIsolationLevel(),
            !connection.hasStartedTransaction,
            connection.lastOperation);
    connection.lastOperation = operation;
    connection.hasStartedTransaction = true;
    return new RunningStatement(
        ++statementCount, connection.detector, operation, hasExplicitTimeout(call));
  }

  /** Returns the change in the number of the actor's statements that have a lasting effect. */
  synchronized int endOperation(
      JdbcCall call, SqlOperation operation, @Nullable SQLException failure) {
    TrackedConnection connection = getTracked(call.connection());
    boolean isDeadlockVictim = failure != null && SqlFormatter.isDeadlock(failure);
    if (isDeadlockVictim) {
      context.plan.knowledge().addObservation(SearchKnowledge.Observation.DEADLOCK);
      connection.hasStartedTransaction = false;
    }
    if (failure != null || operation.type() != OperationType.EXECUTE) {
      lockReleaseCount++;
    }
    int effectCount =
        call.hasChangedRows() || (failure == null && mayChangeRowsAsQuery(call)) ? 1 : 0;
    connection.uncommittedChangeCount += effectCount;
    if (!call.isInTransaction()) {
      effectCount -=
          operation.type() == OperationType.ROLLBACK ? connection.uncommittedChangeCount : 0;
      connection.uncommittedChangeCount = 0;
      connection.lastOperation = null;
      connection.hasStartedTransaction = false;
    }
    return effectCount;
  }

  /** Returns whether the actor has an older connection that is not in auto-commit mode. */
  @SuppressWarnings("ReferenceEquality")
  synchronized boolean isSecondConnection(ActorThread actor, Connection proxy) throws SQLException {
    TrackedConnection current = getTracked(proxy);
    for (TrackedConnection older : connectionsByProxy.values()) {
      if (older == current) {
        break;
      }
      if (older.lastUser == actor && isTransactional(older)) {
        return true;
      }
    }
    return false;
  }

  synchronized Optional<ActorThread> findLastUser(long sessionId) {
    return List.copyOf(connectionsByProxy.values()).reversed().stream()
        .filter(
            connection ->
                connection.detector != null && connection.detector.getSessionId() == sessionId)
        .findFirst()
        .map(connection -> Objects.requireNonNull(connection.lastUser));
  }

  /** Rolls back what finished actors left uncommitted, so that their locks are released. */
  synchronized void rollBackAbandonedTransactions() throws SQLException {
    for (TrackedConnection connection : connectionsByProxy.values()) {
      if (connection.lastUser != null
          && connection.lastUser.getPhase() == ActorThread.Phase.DONE
          && isTransactional(connection)) {
        connection.delegate.rollback();
      }
    }
  }

  private TrackedConnection getTracked(Connection proxy) {
    return Objects.requireNonNull(connectionsByProxy.get(proxy));
  }

  private static OperationType getOperationType(JdbcCall call) {
    return switch (call.kind()) {
      case EXECUTE ->
          call.isAutoCommit() ? OperationType.EXECUTE_AND_COMMIT : OperationType.EXECUTE;
      case ROLLBACK, CLOSE -> OperationType.ROLLBACK;
      default -> OperationType.COMMIT;
    };
  }

  /** A query has no update count, even if it is an UPDATE with RETURNING or advances a sequence. */
  private static boolean mayChangeRowsAsQuery(JdbcCall call) {
    return call.hasReturnedRows()
        && !call.getStatements().stream().allMatch(ReadOnlyQueries::isReadOnly);
  }

  private static boolean hasExplicitTimeout(JdbcCall call) {
    return call.getStatements().size() == 1
        && EXPLICIT_TIMEOUT.matcher(call.getStatements().getFirst().sql()).find();
  }

  private static boolean isTransactional(TrackedConnection connection) throws SQLException {
    return !connection.delegate.isClosed() && !connection.delegate.getAutoCommit();
  }
}
