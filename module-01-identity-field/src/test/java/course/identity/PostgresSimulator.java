package course.identity;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import lockstep.checks.PostgresTransactionRules;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;

/**
 * Reports a duplicate key as PostgreSQL does, and rejects common H2 syntax that PostgreSQL lacks.
 * Code that reads the connection's metadata may have a branch for each database, so it gets the
 * real behavior.
 */
final class PostgresSimulator implements Interceptor {
  static final String DUPLICATE_KEY_HINT =
      "Only the SQLState of a duplicate key is the same on H2 and on PostgreSQL. The vendor code (0 on PostgreSQL), the message and the exception class differ. See SqlErrors.";

  private static final Pattern H2_SYNTAX =
      Pattern.compile(
          "(?i)\\b(MERGE INTO \\w+ ?(\\([^)]*\\) ?)?(KEY|VALUES)|(FINAL|NEW|OLD) TABLE|FROM DUAL"
              + "|SELECT TOP|FOR UPDATE WAIT|IFNULL|NVL)\\b");

  private boolean hasReadMetaData;

  private PostgresSimulator() {}

  /** Returns a data source that also applies PostgreSQL's rules for transactions. */
  static DataSource applyTo(DataSource target) {
    PostgresSimulator simulator = new PostgresSimulator();
    DataSource database = PostgresTransactionRules.applyTo(Interceptor.around(target, simulator));
    return new ConnectionSource(() -> simulator.recordMetaDataAccess(database.getConnection()));
  }

  @Override
  public Object intercept(JdbcCall call) throws SQLException {
    if (hasReadMetaData || call.kind() != CallKind.EXECUTE) {
      return call.proceed();
    }
    Matcher h2Syntax = H2_SYNTAX.matcher(call.text());
    if (h2Syntax.find()) {
      throw new SQLException("PostgreSQL does not support the syntax " + h2Syntax.group(), "42601");
    }
    try {
      return call.proceed();
    } catch (SQLException e) {
      if (SqlErrors.isDuplicateKey(e)) {
        throw new SQLException("ERROR: duplicate key value violates unique constraint", "23505");
      }
      throw e;
    }
  }

  private Connection recordMetaDataAccess(Connection connection) {
    return (Connection)
        Proxy.newProxyInstance(
            Connection.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              hasReadMetaData |= method.getName().equals("getMetaData");
              try {
                return method.invoke(connection, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
