package lockstep.race.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Intercepts JDBC calls: it can record a call, delay it, fail it or replace its result. */
@FunctionalInterface
public interface Interceptor {
  /** Returns what the caller gets, which is normally {@code call.proceed()}. */
  @Nullable Object intercept(JdbcCall call) throws SQLException;

  /** Wraps {@code target}, and its connections, statements and result sets, in the interceptor. */
  static DataSource around(DataSource target, Interceptor interceptor) {
    return new ConnectionSource(
        () -> {
          JdbcCall connect =
              new JdbcCall(
                  CallKind.CONNECT,
                  target,
                  "getConnection",
                  () -> new ConnectionProxy(target.getConnection(), interceptor).getProxy());
          return (Connection) Objects.requireNonNull(interceptor.intercept(connect));
        });
  }
}
