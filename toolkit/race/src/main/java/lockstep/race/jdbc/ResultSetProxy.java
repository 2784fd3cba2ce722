package lockstep.race.jdbc;

import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A result set that records the first rows that its caller reads. */
final class ResultSetProxy extends JdbcProxy<ResultSet> {
  private static final int MAX_FORMATTED_ROWS = 3;

  private final StatementProxy statement;
  private final List<String> formattedRows = new CopyOnWriteArrayList<>();
  private int rowCount;
  private boolean isNextCalled;

  ResultSetProxy(ResultSet delegate, StatementProxy statement) {
    super(ResultSet.class, delegate, statement.interceptor);
    this.statement = statement;
  }

  @Override
  @Nullable Object handle(Method method, Object[] arguments) throws SQLException {
    String name = method.getName();
    return switch (name) {
      case "next" -> interceptor.intercept(createCall(CallKind.READ, method, this::readNextRow));
      case "close" -> intercept(CallKind.CLOSE, method, arguments);
      case "insertRow", "updateRow", "deleteRow", "refreshRow" ->
          executeRowOperation(method, arguments);
      case "getStatement" -> statement.getProxy();
      default ->
          name.startsWith("get") && arguments.length > 0
              ? intercept(CallKind.READ, method, arguments)
              : forward(method, arguments);
    };
  }

  String formatKeysRead() {
    if (rowCount == 0) {
      return isNextCalled
          ? "the driver returned no generated key"
          : "next() was never called on the generated keys";
    }
    return "key " + formatRowsRead();
  }

  String formatRowsRead() {
    if (rowCount == 0) {
      return isNextCalled ? "no rows" : "next() was never called";
    }
    String rows = String.join(", ", formattedRows);
    return rowCount > MAX_FORMATTED_ROWS
        ? rows + " and " + (rowCount - MAX_FORMATTED_ROWS) + " more"
        : rows;
  }

  // The driver generates the SQL, so only the method's name is known.
  private @Nullable Object executeRowOperation(Method method, Object[] arguments)
      throws SQLException {
    ConnectionProxy connection = statement.getConnectionProxy();
    String text = "ResultSet." + method.getName() + "()";
    JdbcCall call =
        createCall(
            CallKind.EXECUTE,
            method,
            () -> {
              connection.beginStatement();
              return forward(method, arguments);
            });
    call.recordUpdateCounts(1);
    return interceptor.intercept(
        call.asStep(connection, text, List.of(new SqlStatement(text, Map.of()))));
  }

  private boolean readNextRow() throws SQLException {
    boolean found = delegate.next();
    isNextCalled = true;
    if (found && ++rowCount <= MAX_FORMATTED_ROWS) {
      int columns = delegate.getMetaData().getColumnCount();
      StringJoiner row = columns == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
      for (int column = 1; column <= columns; column++) {
        row.add(SqlFormatter.formatLiteral(delegate.getObject(column)));
      }
      formattedRows.add(row.toString());
    }
    return found;
  }
}
