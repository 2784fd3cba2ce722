package lockstep.stage.data;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import lockstep.race.jdbc.SqlFormatter;
import lockstep.race.jdbc.SqlStatement;
import lockstep.stage.data.SqlLog.EntryKind;
import lockstep.stage.data.SqlLog.LogEntry;
import org.apache.commons.dbutils.DbUtils;
import org.jspecify.annotations.Nullable;

/** Records the SQL of one deployment in the log, and tracks its open connections. */
public final class SqlRecorder {
  private static final ThreadLocal<@Nullable RequestRecording> CURRENT_RECORDING =
      new ThreadLocal<>();

  private final SqlLog log;
  private final Map<Connection, Thread> openConnections = new ConcurrentHashMap<>();
  private final Set<Thread> requestThreads = ConcurrentHashMap.newKeySet();
  private volatile boolean undeployed;

  public SqlRecorder(SqlLog log) {
    this.log = log;
  }

  /** Returns a proxy of {@code target} whose JDBC calls are recorded. */
  public DataSource wrapDataSource(DataSource target) {
    return Interceptor.around(target, this::interceptCall);
  }

  /** Logs {@code request}, then the current thread's JDBC calls until the recording is finished. */
  public RequestRecording startRecording(String user, String request) {
    RequestRecording recording =
        new RequestRecording(log.addEntry(user, EntryKind.REQUEST, request));
    CURRENT_RECORDING.set(recording);
    return recording;
  }

  /** Registers the current thread as handling a request, until {@link #unregisterRequestThread}. */
  public void registerRequestThread() {
    requestThreads.add(Thread.currentThread());
  }

  /**
   * Unregisters the current thread, and closes its connections if it exceeded a limit or the
   * application is undeployed.
   *
   * @param limitExceeded whether the request was stopped, so that its own cleanup code could not
   *     run
   */
  public void unregisterRequestThread(boolean limitExceeded) {
    requestThreads.remove(Thread.currentThread());
    if (limitExceeded || undeployed) {
      closeConnections(Thread.currentThread()::equals);
    }
  }

  /**
   * Closes leaked connections. Connections of active requests are closed when those requests end.
   */
  public void undeployApplication() {
    undeployed = true;
    closeConnections(thread -> !requestThreads.contains(thread));
  }

  private void closeConnections(Predicate<Thread> openedBy) {
    for (Map.Entry<Connection, Thread> entry : List.copyOf(openConnections.entrySet())) {
      if (openedBy.test(entry.getValue())) {
        DbUtils.closeQuietly(entry.getKey());
      }
    }
  }

  private @Nullable Object interceptCall(JdbcCall call) throws SQLException {
    RequestRecording recording = CURRENT_RECORDING.get();
    Object result =
        recording != null && call.isStep() ? recording.recordCall(call) : call.proceed();
    if (call.kind() == CallKind.CONNECT) {
      openConnections.put((Connection) Objects.requireNonNull(result), Thread.currentThread());
    } else if (call.kind() == CallKind.CLOSE && call.target() instanceof Connection connection) {
      openConnections.remove(connection);
    }
    return result;
  }

  /** The log entries of one request. */
  public final class RequestRecording {
    private final LogEntry request;
    private final Deque<Runnable> outcomeUpdates = new ArrayDeque<>();

    private RequestRecording(LogEntry request) {
      this.request = request;
    }

    /** Records the HTTP {@code status} and each call's outcome, and reports a leaked connection. */
    public void finishRecording(int status) {
      CURRENT_RECORDING.remove();
      outcomeUpdates.forEach(Runnable::run);
      request.setOutcome(String.valueOf(status));
      if (openConnections.containsValue(Thread.currentThread())) {
        log.addEntry(request.getUser(), EntryKind.FAILURE, "The request left a connection open.");
      }
    }

    private @Nullable Object recordCall(JdbcCall call) throws SQLException {
      boolean isBatch = call.method().endsWith("Batch");
      if (isBatch) {
        recordBatchStatements(call);
      }
      String text = isBatch ? "batch of " + call.getStatements().size() : call.text();
      LogEntry logEntry = addEntry(getEntryKind(call), text, call::outcome);
      try {
        return call.proceed();
      } catch (SQLException e) {
        logEntry.setFailed();
        throw e;
      }
    }

    private void recordBatchStatements(JdbcCall call) {
      List<SqlStatement> statements = call.getStatements();
      IntStream.range(Math.max(0, statements.size() - SqlLog.MAX_ENTRIES), statements.size())
          .forEach(
              index ->
                  addEntry(
                      EntryKind.STATEMENT,
                      SqlFormatter.format(statements.get(index)),
                      () -> call.formatRowCount(index)));
    }

    private LogEntry addEntry(EntryKind kind, String text, Supplier<String> outcome) {
      LogEntry logEntry = log.addEntry(request.getUser(), kind, text);
      if (outcomeUpdates.size() == SqlLog.MAX_ENTRIES) {
        outcomeUpdates.removeFirst();
      }
      outcomeUpdates.addLast(() -> logEntry.setOutcome(outcome.get()));
      return logEntry;
    }

    private static EntryKind getEntryKind(JdbcCall call) {
      return switch (call.kind()) {
        case COMMIT -> EntryKind.COMMIT;
        case ROLLBACK, CLOSE -> EntryKind.ROLLBACK;
        default -> EntryKind.STATEMENT;
      };
    }
  }
}
