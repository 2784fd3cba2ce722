package course.rdg;

import static lockstep.race.jdbc.CallKind.BIND;
import static lockstep.race.jdbc.CallKind.EXECUTE;
import static lockstep.race.jdbc.CallKind.PREPARE;
import static lockstep.race.jdbc.CallKind.READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.InjectedFailure;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;
import org.apache.commons.dbutils.QueryRunner;

/** Assertions about requests during which a JDBC call fails. */
final class FaultInjectionAssertions {
  private FaultInjectionAssertions() {}

  /**
   * Runs {@code work} once per JDBC call, fails that call, and asserts that the exception
   * propagates.
   */
  static void assertPropagatesEachFailure(Race race, RequestScope.RequestBody<?> work) {
    race.failEachCall(PREPARE, BIND, EXECUTE, READ);
    Actor<Void> alice = race.actor("Alice", () -> runInRequest(race, work));
    race.check(
        db -> {
          for (InjectedFailure failure : alice.injectedFailures()) {
            assertThat(alice.reported(failure))
                .withFailMessage(
                    alice.succeeded()
                        ? "The database failed in %s(), but Alice got a normal return value, which"
                            + " she will trust."
                        : "The database failed in %s(), but that error is not in the cause chain of"
                            + " Alice's exception, so it cannot be diagnosed.",
                    failure.method())
                .isTrue();
          }
        });
  }

  /**
   * Runs {@code work} while the caller has an uncommitted delete, once normally and once with every
   * statement failing. Asserts that the transaction is neither committed nor rolled back.
   */
  static void assertKeepsCallersTransaction(
      Database db, String methodName, RequestScope.RequestBody<?> work) throws SQLException {
    PersonRow pending = new PersonRow(77, "Pat", "Pending", null, null);
    PersonRow.insertRows(db, pending);
    AtomicBoolean isDown = new AtomicBoolean();
    try (RequestScope request = new RequestScope(failWhile(isDown, db))) {
      request.connection.setAutoCommit(false);
      String deleteSql = "DELETE FROM person WHERE id = 77";
      new QueryRunner().update(request.connection, deleteSql);
      work.run();
      isDown.set(true);
      catchThrowable(work::run);
      isDown.set(false);

      assertThat(request.connection.isClosed())
          .withFailMessage("%s closed the request's connection.", methodName)
          .isFalse();
      assertThat(PersonRow.readRows(db))
          .withFailMessage("%s committed a change that its caller had made.", methodName)
          .contains(pending);
      assertThat(new QueryRunner().update(request.connection, deleteSql))
          .withFailMessage(
              "%s rolled back a change that its caller had made. Only the caller may decide that, even if a statement fails or finds no row.",
              methodName)
          .isZero();
      request.connection.commit();
    }
  }

  /** Returns a data source on which every statement fails while {@code isDown} is true. */
  static DataSource failWhile(AtomicBoolean isDown, Database db) {
    return Interceptor.around(
        db.dataSource(),
        call -> {
          if (isDown.get() && call.kind() == EXECUTE) {
            throw new SQLException("The database is down", "08006");
          }
          return call.proceed();
        });
  }

  static void runInRequest(Race race, RequestScope.RequestBody<?> work) throws Exception {
    RequestScope.run(race.dataSource(), work);
  }
}
