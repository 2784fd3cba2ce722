package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.sql.DataSource;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;

/** Variations of connections and their failures that several checks use. */
final class TestConnections {
  private TestConnections() {}

  /** Simulates a pool whose connections begin with auto-commit disabled. */
  static DataSource disableAutoCommit(DataSource dataSource) {
    return Interceptor.around(
        dataSource,
        call -> {
          Object result = call.proceed();
          if (call.kind() == CallKind.CONNECT && result instanceof Connection connection) {
            connection.setAutoCommit(false);
          }
          return result;
        });
  }

  /** Makes each call for which {@code shouldFail} is true throw. A failing close still closes. */
  static DataSource failCalls(
      DataSource dataSource, Predicate<JdbcCall> shouldFail, Supplier<Throwable> newFailure) {
    return Interceptor.around(
        dataSource,
        call -> {
          if (shouldFail.test(call)) {
            if (call.kind() == CallKind.CLOSE) {
              call.proceed();
            }
            throwFailure(newFailure.get());
          }
          return call.proceed();
        });
  }

  /** Throws {@code failure}, which must be an SQLException or unchecked. */
  static void throwFailure(Throwable failure) throws SQLException {
    switch (failure) {
      case SQLException e -> throw e;
      case RuntimeException e -> throw e;
      default -> throw (Error) failure;
    }
  }

  static RuntimeException createUncheckedFailure() {
    return new IllegalStateException("A driver bug (injected by this check).");
  }

  /** Returns the typical SQLExceptions, a plain one, a RuntimeException and an Error. */
  static List<Throwable> createFailuresOfEachType() {
    List<Throwable> failures = new ArrayList<>(createTypicalFailures());
    failures.add(new SQLException("The database is unavailable (injected by this check)."));
    failures.add(createUncheckedFailure());
    failures.add(new StackOverflowError("A recursion (injected by this check)."));
    return failures;
  }

  /** Returns failures that resemble a conflict or a transient problem. */
  static List<SQLException> createTypicalFailures() {
    return List.of(
        new SQLTransactionRollbackException("Deadlock (injected by this check).", "40001"),
        new SQLTimeoutException("Lock timeout (injected by this check).", "HYT00"),
        new SQLIntegrityConstraintViolationException(
            "Duplicate key (injected by this check).", "23505"));
  }
}
