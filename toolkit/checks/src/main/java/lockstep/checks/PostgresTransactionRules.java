package lockstep.checks;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import org.jspecify.annotations.Nullable;

/**
 * Applies two rules of PostgreSQL to a connection, so that code which passes on H2 also works
 * there. A failed statement aborts its transaction, and REPEATABLE READ takes one snapshot of all
 * tables.
 */
public final class PostgresTransactionRules implements Interceptor {
  private boolean aborted;

  private PostgresTransactionRules() {}

  /** Returns a data source that applies the rules to each connection of {@code database}. */
  public static DataSource applyTo(DataSource database) {
    return new ConnectionSource(
        () -> Interceptor.around(database, new PostgresTransactionRules()).getConnection());
  }

  @Override
  public @Nullable Object intercept(JdbcCall call) throws SQLException {
    if (aborted && call.isStep()) {
      if (call.kind() == CallKind.EXECUTE) {
        throw new SQLException(
            "PostgreSQL rejects this statement, because an earlier one failed in the same transaction. Roll back first, or use auto-commit.",
            "25P02");
      }
      aborted = false;
      if (call.kind() == CallKind.COMMIT || call.kind() == CallKind.CONFIGURE) {
        ((Connection) call.target()).rollback();
      }
    }
    try {
      Object result = call.proceed();
      if (call.method().equals("setTransactionIsolation")) {
        useSingleSnapshot((Connection) call.target());
      }
      return result;
    } catch (SQLException e) {
      aborted |= call.kind() == CallKind.EXECUTE && !call.connection().getAutoCommit();
      throw e;
    }
  }

  // H2's SERIALIZABLE is snapshot isolation, which PostgreSQL calls REPEATABLE READ.
  private static void useSingleSnapshot(Connection connection) throws SQLException {
    if (connection.getTransactionIsolation() == Connection.TRANSACTION_REPEATABLE_READ
        && connection.getMetaData().getDatabaseProductName().equals("H2")) {
      connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    }
  }
}
