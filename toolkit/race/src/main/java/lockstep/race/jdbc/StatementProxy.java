package lockstep.race.jdbc;

import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement that records its SQL and parameters for the interceptor. */
final class StatementProxy extends JdbcProxy<Statement> {
  private final @Nullable String preparedSql;
  private final ConnectionProxy connection;
  private final Map<Integer, @Nullable Object> parameters = new HashMap<>();
  private final List<SqlStatement> batch = new ArrayList<>();
  private @Nullable JdbcCall lastExecution;

  StatementProxy(
      Class<? extends Statement> type,
      Statement delegate,
      @Nullable String preparedSql,
      ConnectionProxy connection) {
    super(type, delegate, connection.interceptor);
    this.preparedSql = preparedSql;
    this.connection = connection;
  }

  ConnectionProxy getConnectionProxy() {
    return connection;
  }

  @Override
  @Nullable Object handle(Method method, Object[] arguments) throws SQLException {
    String name = method.getName();
    if (name.startsWith("execute")) {
      return execute(method, arguments);
    }
    if (name.startsWith("set") && method.getDeclaringClass() == PreparedStatement.class) {
      parameters.put((Integer) arguments[0], name.equals("setNull") ? null : arguments[1]);
      return intercept(CallKind.BIND, method, arguments);
    }
    switch (name) {
      case "addBatch" -> batch.add(bindStatement(arguments));
      case "clearBatch" -> batch.clear();
      case "clearParameters" -> parameters.clear();
      default -> {}
    }
    return switch (name) {
      case "close" -> intercept(CallKind.CLOSE, method, arguments);
      case "getConnection" -> connection.getProxy();
      case "getResultSet" ->
          wrapResultSet(forward(method, arguments), ResultSetProxy::formatRowsRead);
      case "getGeneratedKeys" -> wrapGeneratedKeys(forward(method, arguments));
      default -> forward(method, arguments);
    };
  }

  private @Nullable Object execute(Method method, Object[] arguments) throws SQLException {
    boolean isBatch = method.getName().endsWith("Batch");
    List<SqlStatement> statements =
        isBatch ? List.copyOf(batch) : List.of(bindStatement(arguments));
    String text =
        isBatch ? SqlFormatter.formatBatch(statements) : SqlFormatter.format(statements.getFirst());
    JdbcCall call =
        createCall(
            CallKind.EXECUTE,
            method,
            () -> {
              if (isBatch) {
                batch.clear();
              }
              connection.beginStatement();
              return recordResult(forward(method, arguments));
            });
    lastExecution = call;
    return interceptor.intercept(call.asStep(connection, text, statements));
  }

  private @Nullable Object recordResult(@Nullable Object result) throws SQLException {
    JdbcCall call = Objects.requireNonNull(lastExecution);
    long[] counts =
        switch (result) {
          case Number count -> new long[] {count.longValue()};
          case int[] batchCounts -> Arrays.stream(batchCounts).asLongStream().toArray();
          case long[] batchCounts -> batchCounts;
          case Boolean hasRows when !hasRows -> new long[] {delegate.getUpdateCount()};
          case null, default -> null;
        };
    if (counts != null) {
      String suffix = connection.isAutoCommit() ? ", committed" : "";
      String summary =
          call.method().endsWith("Batch")
              ? "rows " + Arrays.toString(counts) + suffix
              : SqlFormatter.formatRowCount(counts[0], suffix);
      call.recordUpdateCounts(counts);
      call.setOutcome(() -> summary);
    }
    return wrapResultSet(result, ResultSetProxy::formatRowsRead);
  }

  private @Nullable Object wrapGeneratedKeys(@Nullable Object result) {
    String rowCount = lastExecution == null ? "" : lastExecution.outcome();
    return wrapResultSet(result, keys -> rowCount + ", " + keys.formatKeysRead());
  }

  private @Nullable Object wrapResultSet(
      @Nullable Object result, Function<ResultSetProxy, String> formatter) {
    if (!(result instanceof ResultSet rows)) {
      return result;
    }
    ResultSetProxy reader = new ResultSetProxy(rows, this);
    if (lastExecution != null) {
      lastExecution.setOutcome(() -> formatter.apply(reader));
    }
    return reader.getProxy();
  }

  private SqlStatement bindStatement(Object[] arguments) {
    return arguments.length > 0 && arguments[0] instanceof String sql
        ? new SqlStatement(sql, Map.of())
        : new SqlStatement(String.valueOf(preparedSql), new HashMap<>(parameters));
  }
}
