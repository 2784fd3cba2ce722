package course.identity;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import lockstep.race.jdbc.ConnectionSource;

/**
 * Records the connections of a data source, and breaks one of them at a given JDBC call. That call
 * and all later calls on that connection and its statements throw, but {@code close} still closes.
 * Unlike an {@code Interceptor}, this reaches every method, such as {@code getMetaData}.
 */
final class ConnectionBreaker {
  private final DataSource target;
  private final boolean isUnchecked;
  private final List<Connection> connections = new ArrayList<>();
  private int remainingCallCount;
  private Connection brokenConnection;
  private String failedMethod;

  /** Creates a breaker whose first failing call is number {@code callNumber}, counted from 1. */
  ConnectionBreaker(DataSource target, int callNumber, boolean isUnchecked) {
    this.target = target;
    this.remainingCallCount = callNumber;
    this.isUnchecked = isUnchecked;
  }

  static ConnectionBreaker recordOnly(DataSource target) {
    return new ConnectionBreaker(target, Integer.MAX_VALUE, false);
  }

  DataSource getDataSource() {
    return new ConnectionSource(
        () -> {
          Connection connection = target.getConnection();
          connections.add(connection);
          return (Connection) createProxy(Connection.class, connection, connection);
        });
  }

  boolean hasFailed() {
    return brokenConnection != null;
  }

  String describeFailure() {
    return "%s and the JDBC calls after it threw %s"
        .formatted(failedMethod, isUnchecked ? "a RuntimeException" : "an SQLException");
  }

  boolean hasOpenConnection() throws SQLException {
    for (Connection connection : connections) {
      if (!connection.isClosed()) {
        return true;
      }
    }
    return false;
  }

  private Object createProxy(Class<?> type, Object delegate, Connection connection) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          if (shouldFail(type, method, connection)) {
            if (method.getName().equals("close")) {
              ((AutoCloseable) delegate).close();
            }
            throw isUnchecked
                ? new IllegalStateException("A driver bug (injected by this check)")
                : new SQLException("The connection is broken (injected by this check)", "08006");
          }
          try {
            Object result = method.invoke(delegate, arguments);
            return result != null && Wrapper.class.isAssignableFrom(method.getReturnType())
                ? createProxy(method.getReturnType(), result, connection)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  private boolean shouldFail(Class<?> type, Method method, Connection connection) {
    // A driver answers isClosed without the network, and the methods of Object declare no
    // exception.
    if (method.getName().equals("isClosed") || method.getExceptionTypes().length == 0) {
      return false;
    }
    if (--remainingCallCount == 0) {
      brokenConnection = connection;
      failedMethod = type.getSimpleName() + "." + method.getName();
    }
    return connection.equals(brokenConnection);
  }
}
