package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;

/** Assertions about requests during which a JDBC call fails. */
final class FailureAssertions {
  private record FailurePoint(String description, Predicate<JdbcCall> selector) {}

  private static final List<FailurePoint> FAILURE_POINTS =
      List.of(
          new FailurePoint("Connecting", call -> call.kind() == CallKind.CONNECT),
          new FailurePoint("Every statement", call -> call.kind() == CallKind.EXECUTE),
          new FailurePoint("Every write", FailureAssertions::isWrite),
          new FailurePoint("The commit", call -> call.kind() == CallKind.COMMIT));

  // No state, no data, a lost connection, a long value, three constraints, a deadlock, a missing
  // table and two timeouts.
  private static final List<String> SQL_STATES =
      Arrays.asList(
          null, "02000", "08006", "22001", "23000", "23502", "23503", "40001", "42S02", "57014",
          "HYT00");

  // Later calls succeed, so that code that retries until it succeeds does end.
  private static final int MAX_FAILURES = 20;

  private FailureAssertions() {}

  /** Returns whether {@code call} executes a statement other than a query. */
  static boolean isWrite(JdbcCall call) {
    return call.kind() == CallKind.EXECUTE
        && call.text().matches("(?is)\\s*(INSERT|UPDATE|DELETE|MERGE|ALTER)\\b.*");
  }

  /** Makes each JDBC call fail in turn, except those that only configure or clean up. */
  static void injectFailures(Race race) {
    race.failEachCall(
        CallKind.CONNECT, CallKind.PREPARE, CallKind.EXECUTE, CallKind.READ, CallKind.COMMIT);
  }

  /** Asserts that {@code user} returned normally or threw an SQLException. */
  static void assertOnlySqlException(Actor<?> user) {
    assertThat(user.succeeded() || user.threw(SQLException.class))
        .withFailMessage(
            "The database failed, and %s got %s. Callers expect an SQLException.",
            user.name(), user.failure().orElse(null))
        .isTrue();
  }

  /**
   * Returns a sentence and a space if {@code user} got a result despite a failed call, or else "".
   */
  static String describeInjectedFailure(Actor<?> user) {
    return user.injectedFailures().isEmpty()
        ? ""
        : "The database failed in %s(), and your code returned a value instead of throwing the SQLException. "
            .formatted(user.injectedFailures().getFirst().method());
  }

  /** Checks that {@code user} threw an SQLException, or else that {@code resultCheck} passes. */
  static void checkResultUnlessFailed(Race race, Actor<?> user, Race.DatabaseAction resultCheck) {
    race.check(
        db -> {
          assertOnlySqlException(user);
          if (user.succeeded()) {
            resultCheck.run(db);
          }
        });
  }

  /** Returns a data source on which every statement fails while {@code isDown} is true. */
  static DataSource failWhile(AtomicBoolean isDown, Database db) {
    return Interceptor.around(
        db.dataSource(),
        call -> {
          if (isDown.get() && call.kind() == CallKind.EXECUTE) {
            throw new SQLException("The database is down", "08006");
          }
          return call.proceed();
        });
  }

  /** Returns a data source on which every statement fails. */
  static DataSource failAlways(Database db) {
    return failWhile(new AtomicBoolean(true), db);
  }

  /** Asserts that {@code request}, whose statements fail, throws an SQLException. */
  static void assertReportsOutage(String methodName, Race.Action request) {
    Throwable thrown = catchThrowable(request::run);

    assertThat(thrown)
        .withFailMessage(
            "The database was down, but %s threw %s. The caller must get an SQLException.",
            methodName, thrown == null ? "nothing" : thrown)
        .isInstanceOf(SQLException.class);
  }

  /**
   * Asserts that {@code request} throws an SQLException for each kind of error other than a
   * duplicate key, whether connecting, every statement, every write or the commit fails.
   */
  static void assertReportsEachError(
      Database db, String methodName, LeakAssertions.DatabaseRequest request) {
    for (FailurePoint point : FAILURE_POINTS) {
      for (String sqlState : SQL_STATES) {
        AtomicInteger failureCount = new AtomicInteger();
        DataSource failingDataSource =
            Interceptor.around(
                db.dataSource(),
                call -> {
                  if (point.selector().test(call)
                      && failureCount.incrementAndGet() <= MAX_FAILURES) {
                    throw new SQLException("An error (injected by this check)", sqlState);
                  }
                  return call.proceed();
                });

        Throwable thrown = catchThrowable(() -> request.sendRequest(failingDataSource));

        if (failureCount.get() == 0) {
          break;
        }
        assertThat(thrown instanceof SQLException || failureCount.get() > MAX_FAILURES)
            .withFailMessage(
                "%s failed with the SQLState %s, but %s threw %s. The caller must get an SQLException.",
                point.description(), sqlState, methodName, thrown == null ? "nothing" : thrown)
            .isTrue();
      }
    }
  }
}
