package course.pessimistic;

import static course.pessimistic.LockFixtures.ALICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import course.pessimistic.map.LayerLocks;
import course.pessimistic.sql.SqlErrors;
import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.support.ManualClock;
import lockstep.support.host.SampleData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the error paths of the solutions and the given code that the checks do not require. */
class ErrorHandlingTest {
  private final SQLException firstFailure = new SQLException("The disk is full");
  private Database db;

  @BeforeEach
  void createDatabase() throws Exception {
    db = SampleData.of(new ParcelOffice());
  }

  @AfterEach
  void closeDatabase() throws SQLException {
    db.close();
  }

  @Test
  void acquirePropagatesForeignKeyViolation() throws SQLException {
    AtomicInteger insertCount = new AtomicInteger();
    DataSource database =
        Interceptor.around(
            db.dataSource(),
            call -> {
              if (call.isStep() && call.text().startsWith("INSERT")) {
                assertThat(insertCount.incrementAndGet())
                    .as("the number of INSERT statements")
                    .isOne();
                throw new SQLException("No such person", "23503");
              }
              return call.proceed();
            });

    assertThatThrownBy(
            () -> LeaseFixtures.createFormLocks(database, new ManualClock()).acquire(99, ALICE))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("No such person");
  }

  @Test
  void recognizesOnlyDuplicateKeys() {
    assertThat(List.of(new SQLException("", "23505"), new SQLException("", "23000", 1062)))
        .allMatch(SqlErrors::isDuplicateKey);
    assertThat(
            List.of(
                new SQLException("", "23506"),
                new SQLException("", "23000", 1452),
                new SQLException()))
        .noneMatch(SqlErrors::isDuplicateKey);
  }

  @Test
  void failedRollbackKeepsFirstException() {
    DataSource database =
        Interceptor.around(
            db.dataSource(),
            call -> {
              if (call.kind() == CallKind.ROLLBACK) {
                throw new IllegalStateException("The pool is closed");
              }
              return call.proceed();
            });

    assertThatThrownBy(
            () ->
                Transactions.run(
                    database,
                    connection -> {
                      throw firstFailure;
                    }))
        .isSameAs(firstFailure);
    assertThat(firstFailure.getSuppressed()).hasSize(1);
  }

  @Test
  void failedReleaseKeepsExceptionOfWork() {
    LayerLocks layers =
        new LayerLocks(
            LockFixtures.createLocks(LockFixtures.createFailingDataSource("DELETE", db)));

    assertThatThrownBy(
            () ->
                layers.withAll(
                    ALICE,
                    List.of(1L),
                    () -> {
                      throw firstFailure;
                    }))
        .isSameAs(firstFailure);
    assertThat(firstFailure.getSuppressed()).hasSize(1);
  }
}
