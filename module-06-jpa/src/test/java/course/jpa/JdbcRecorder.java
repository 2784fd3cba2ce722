package course.jpa;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import org.jspecify.annotations.Nullable;

/** Records the statements, commits and rollbacks of one check, and can make one of them fail. */
final class JdbcRecorder implements Interceptor {
  private static final int MAX_SHOWN_CALLS = 14;
  private static final Pattern SELECT_LIST = Pattern.compile("^select [\\w.]+(,[\\w.]+)+ from ");

  private final List<JdbcCall> calls = new ArrayList<>();
  private final List<Connection> connections = new ArrayList<>();
  private int callsUntilFailure;
  private @Nullable JdbcCall failedCall;
  private @Nullable SQLException failure;

  @Override
  public @Nullable Object intercept(JdbcCall call) throws SQLException {
    if (call.isStep()) {
      calls.add(call);
      boolean canFail = call.kind() == CallKind.EXECUTE || call.kind() == CallKind.COMMIT;
      if (failure != null && canFail && --callsUntilFailure == 0) {
        failedCall = call;
        throw failure;
      }
    }
    Object result = call.proceed();
    if (result instanceof Connection connection) {
      connections.add(connection);
    }
    return result;
  }

  /** Forgets the recorded calls, and makes the statement or commit with {@code callNumber} fail. */
  void injectFailure(int callNumber, SQLException exception) {
    calls.clear();
    callsUntilFailure = callNumber;
    failure = exception;
    failedCall = null;
  }

  /** Returns the call that threw the injected failure, or empty if there were fewer calls. */
  Optional<JdbcCall> findFailedCall() {
    return Optional.ofNullable(failedCall);
  }

  long countStatements() {
    return calls.stream().filter(call -> call.kind() == CallKind.EXECUTE).count();
  }

  boolean hasOpenConnection() throws SQLException {
    for (Connection connection : connections) {
      if (!connection.isClosed()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the last calls, one on each line, with the column lists of queries abbreviated. */
  String formatCalls() {
    if (calls.isEmpty()) {
      return "Hibernate issued no SQL.";
    }
    int omittedCount = Math.max(0, calls.size() - MAX_SHOWN_CALLS);
    return calls.stream()
        .skip(omittedCount)
        .map(this::formatCall)
        .collect(
            Collectors.joining(
                "\n  ",
                omittedCount == 0
                    ? "Hibernate issued:\n  "
                    : "Hibernate issued (the last %d of %d calls):\n  "
                        .formatted(MAX_SHOWN_CALLS, calls.size()),
                ""));
  }

  private String formatCall(JdbcCall call) {
    String outcome = call == failedCall ? "fails (injected by this check)" : call.outcome();
    return SELECT_LIST.matcher(call.text()).replaceFirst("select ... from ")
        + (outcome.isEmpty() ? "" : "  -> " + outcome);
  }
}
