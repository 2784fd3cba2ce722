package lockstep.race.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.Wrapper;
import lockstep.race.internal.model.SandboxMode;
import org.jspecify.annotations.Nullable;

/**
 * Base class of the proxies. In the sandbox, none exposes the driver's object, which would bypass
 * the interceptor.
 */
abstract class JdbcProxy<T extends Wrapper> implements InvocationHandler {
  private static final Object[] NO_ARGUMENTS = {};

  final T delegate;
  final Interceptor interceptor;
  private final T proxy;

  JdbcProxy(Class<? extends T> type, T delegate, Interceptor interceptor) {
    this.delegate = delegate;
    this.interceptor = interceptor;
    proxy =
        type.cast(
            Proxy.newProxyInstance(JdbcProxy.class.getClassLoader(), new Class<?>[] {type}, this));
  }

  final T getProxy() {
    return proxy;
  }

  abstract @Nullable Object handle(Method method, Object[] arguments) throws SQLException;

  @Override
  @SuppressWarnings("ReferenceEquality")
  public final @Nullable Object invoke(
      Object self, Method method, Object @Nullable [] nullableArguments) throws SQLException {
    Object[] arguments = nullableArguments == null ? NO_ARGUMENTS : nullableArguments;
    return switch (method.getName()) {
      case "equals" -> self == arguments[0];
      case "hashCode" -> System.identityHashCode(self);
      case "isWrapperFor" -> isWrapperFor((Class<?>) arguments[0]);
      case "unwrap" -> unwrap((Class<?>) arguments[0]);
      default -> handle(method, arguments);
    };
  }

  final JdbcCall createCall(CallKind kind, Method method, JdbcCall.Invocation invocation) {
    return new JdbcCall(kind, proxy, method.getName(), invocation);
  }

  final @Nullable Object intercept(CallKind kind, Method method, Object[] arguments)
      throws SQLException {
    return interceptor.intercept(createCall(kind, method, () -> forward(method, arguments)));
  }

  final @Nullable Object forward(Method method, Object[] arguments) throws SQLException {
    try {
      return method.invoke(delegate, arguments);
    } catch (InvocationTargetException e) {
      switch (e.getCause()) {
        case SQLException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new SQLException(e);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot access the JDBC method " + method, e);
    }
  }

  /** Called when the driver's object has been handed out. */
  void onUnwrap() {}

  private boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(proxy) || (!SandboxMode.isEnabled() && delegate.isWrapperFor(type));
  }

  private Object unwrap(Class<?> type) throws SQLException {
    if (type.isInstance(proxy)) {
      return proxy;
    }
    if (SandboxMode.isEnabled()) {
      throw new SQLException("This JDBC proxy cannot be unwrapped to " + type.getName());
    }
    Object driverObject = delegate.unwrap(type);
    onUnwrap();
    return driverObject;
  }
}
