package course.identity;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.checks.PostgresTransactionRules;
import lockstep.race.db.Database;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;

/** Makes H2 report that it is PostgreSQL, and reject the sequence syntax that PostgreSQL lacks. */
final class PostgresSequenceSyntax {
  private PostgresSequenceSyntax() {}

  /** Returns the data source of {@code db}, which is unchanged on a real database server. */
  static DataSource applyTo(Database db) {
    if (!DatabaseEngine.fromSystemProperty().equals(DatabaseEngine.H2)) {
      return db.dataSource();
    }
    DataSource strictDataSource =
        Interceptor.around(
            db.dataSource(),
            call -> {
              if (call.kind() == CallKind.EXECUTE
                  && call.text().matches("(?is).*(NEXT\\s+VALUE\\s+FOR|\\.NEXTVAL).*")) {
                throw new SQLException("PostgreSQL does not understand: " + call.text(), "42601");
              }
              return call.proceed();
            });
    return new ConnectionSource(
        () -> {
          Connection connection =
              PostgresTransactionRules.applyTo(strictDataSource).getConnection();
          DatabaseMetaData metaData =
              overrideMethod(
                  DatabaseMetaData.class,
                  connection.getMetaData(),
                  "getDatabaseProductName",
                  "PostgreSQL");
          return overrideMethod(Connection.class, connection, "getMetaData", metaData);
        });
  }

  private static <T> T overrideMethod(Class<T> type, T target, String methodName, Object result) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return method.getName().equals(methodName)
                    ? result
                    : method.invoke(target, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
