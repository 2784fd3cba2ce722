package lockstep.race.jdbc;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection that tracks its transaction state, to identify the calls that end a transaction. */
final class ConnectionProxy extends JdbcProxy<Connection> {
  private boolean inTransaction;
  private boolean isUnwrapped;
  private int isolationLevel = Connection.TRANSACTION_READ_COMMITTED;

  ConnectionProxy(Connection delegate, Interceptor interceptor) {
    super(Connection.class, delegate, interceptor);
  }

  @Override
  @Nullable Object handle(Method method, Object[] arguments) throws SQLException {
    return switch (method.getName()) {
      case "createStatement", "prepareStatement", "prepareCall" ->
          prepareStatement(method, arguments);
      case "commit" -> endTransaction(CallKind.COMMIT, "COMMIT", method, arguments);
      case "rollback" ->
          arguments.length == 0
              ? endTransaction(CallKind.ROLLBACK, "ROLLBACK", method, arguments)
              : rollBackToSavepoint(method, arguments);
      case "close" ->
          endTransaction(CallKind.CLOSE, "close(), which rolls back", method, arguments);
      case "setAutoCommit" ->
          arguments[0].equals(true)
              ? endTransaction(
                  CallKind.CONFIGURE, "setAutoCommit(true), which commits", method, arguments)
              : intercept(CallKind.CONFIGURE, method, arguments);
      // JDBC leaves this undefined inside a transaction. H2 commits.
      case "setTransactionIsolation" ->
          endTransaction(
              CallKind.CONFIGURE, "setTransactionIsolation in mid-transaction", method, arguments);
      case "setSavepoint" -> intercept(CallKind.CONFIGURE, method, arguments);
      case "getMetaData" -> new MetaDataProxy().getProxy();
      default -> forward(method, arguments);
    };
  }

  @Override
  void onUnwrap() {
    isUnwrapped = true;
  }

  int getIsolationLevel() {
    return isolationLevel;
  }

  boolean isInTransaction() {
    return inTransaction;
  }

  boolean isAutoCommit() {
    try {
      return delegate.getAutoCommit();
    } catch (SQLException connectionClosed) {
      return true;
    }
  }

  void beginStatement() {
    inTransaction = !isAutoCommit();
  }

  private @Nullable Object prepareStatement(Method method, Object[] arguments) throws SQLException {
    String sql = arguments.length > 0 && arguments[0] instanceof String text ? text : null;
    Class<? extends Statement> type = method.getReturnType().asSubclass(Statement.class);
    return interceptor.intercept(
        createCall(
            CallKind.PREPARE,
            method,
            () -> {
              Statement statement = (Statement) Objects.requireNonNull(forward(method, arguments));
              return new StatementProxy(type, statement, sql, this).getProxy();
            }));
  }

  private @Nullable Object endTransaction(
      CallKind kind, String text, Method method, Object[] arguments) throws SQLException {
    JdbcCall call =
        createCall(
            kind,
            method,
            () -> {
              Object result = forward(method, arguments);
              inTransaction = false;
              if (method.getName().equals("setTransactionIsolation")) {
                isolationLevel = (Integer) arguments[0];
              }
              return result;
            });
    // The driver's own API may have started a transaction unseen.
    boolean isStep = inTransaction || (isUnwrapped && kind == CallKind.COMMIT);
    return interceptor.intercept(isStep ? call.asStep(this, text, List.of()) : call);
  }

  private @Nullable Object rollBackToSavepoint(Method method, Object[] arguments)
      throws SQLException {
    return interceptor.intercept(
        createCall(CallKind.ROLLBACK, method, () -> forward(method, arguments))
            .asStep(this, "ROLLBACK TO SAVEPOINT", List.of()));
  }

  private final class MetaDataProxy extends JdbcProxy<DatabaseMetaData> {
    MetaDataProxy() throws SQLException {
      super(
          DatabaseMetaData.class,
          ConnectionProxy.this.delegate.getMetaData(),
          ConnectionProxy.this.interceptor);
    }

    @Override
    @Nullable Object handle(Method method, Object[] arguments) throws SQLException {
      return method.getName().equals("getConnection")
          ? ConnectionProxy.this.getProxy()
          : forward(method, arguments);
    }
  }
}
