package course.optimistic;

import static course.optimistic.Field.FIRST_NAME;
import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.GRACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.sql.SQLException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class RetryTest {
  @Check(step = 1, name = "two computed changes at the same moment are both applied, once each")
  void twoChanges(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    TestUser alice = TestUser.createAlice(race.dataSource());
    TestUser bob = TestUser.createBob(race.dataSource());
    race.actor(
        "Alice",
        () -> alice.runInTransaction(() -> Retry.change(ADA.id(), reformatPhone("+1 %s"))));
    race.actor(
        "Bob", () -> bob.runInTransaction(() -> Retry.change(ADA.id(), reformatPhone("%s x7"))));

    race.check(
        db ->
            new PersonRow(ADA.id(), ADA.version() + 2, ADA.details().with(PHONE, "+1 555-0101 x7"))
                .assertStored(db, "Alice put \"+1\" before the number, and Bob \"x7\" after it."));
  }

  @Check(step = 1, name = "a second attempt keeps what the concurrent transaction saved")
  void secondAttemptKeepsConcurrentChange(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    TestUser.createAlice(db.dataSource())
        .assertNoConflict(
            () -> Retry.change(ADA.id(), new ConflictingChange(1)),
            "The change was abandoned after one conflict.");

    ADA.withSavedValue(LAST_NAME, "Concurrent 1")
        .withSavedValue(PHONE, "+1 555-0101")
        .assertStored(
            db,
            "The second attempt must start from the row that the concurrent transaction saved.");
  }

  @Check(step = 1, name = "the button on the phone list normalizes the stored numbers")
  void phonePageNormalizesStoredNumbers(Database db) throws Exception {
    PersonRow unnormalized = GRACE.withSavedValue(PHONE, "555 / 0102");
    PersonRow.insertRows(db, ADA, unnormalized);

    WebTestServer.serveOverHttp(new Directory(), db.dataSource())
        .createClient("alice")
        .openPage("/phones")
        .clickControl("Normalize the stored numbers")
        .expectStatus(200, "Normalizing the numbers failed.");

    unnormalized
        .withSavedValue(PHONE, "555-0102")
        .assertStored(db, "Grace's number was not normalized.");
    ADA.assertStored(db, "Ada's number was already normalized.");
  }

  @Check(step = 1, name = "it stays inside the caller's transaction")
  void joinsCallerTransaction(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    try (Transaction neverCommitted = TestUser.createAlice(db.dataSource()).beginTransaction()) {
      Retry.change(ADA.id(), new ConflictingChange(1));
    }

    ADA.assertStored(db, "The request was rolled back, but its change remains.");
  }

  @Check(
      step = 1,
      name = "a third attempt starts from the newest row, and stores every field of its result")
  void storesWholeResultOfLastAttempt(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, EDNA);
    Function<Details, Details> change =
        new ConflictingChange(2)
            .andThen(
                details ->
                    details.with(FIRST_NAME, "Ed'na").with(LAST_NAME, details.lastName() + "!"));
    TestUser.createAlice(db.dataSource())
        .assertNoConflict(
            () -> Retry.change(EDNA.id(), change::apply),
            "The change was abandoned after two conflicts.");
    new PersonRow(
            EDNA.id(), EDNA.version() + 3, new Details("Ed'na", "Concurrent 2!", "+1 555-0103"))
        .assertStored(
            db,
            "The third attempt must start from the row that the second concurrent transaction saved.");
  }

  @Check(step = 2, name = "a database failure is not retried")
  void doesNotRetryDatabaseFailure(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    TestUser.createAlice(db.dataSource())
        .assertPropagatesSqlException(() -> Retry.change(ADA.id(), reformatPhone("+1 %s")));
  }

  @Check(step = 2, name = "the third attempt can still succeed")
  void succeedsOnThirdAttempt(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    for (int conflictCount : List.of(2, 0, 1, 2)) {
      ConflictingChange change = new ConflictingChange(conflictCount);
      TestUser.createAlice(db.dataSource())
          .assertNoConflict(
              () -> Retry.change(ADA.id(), change),
              "The change was abandoned after %d conflicts. Every call has three attempts."
                  .formatted(conflictCount));
      assertThat(change.callCount)
          .withFailMessage(
              "After %d conflicts, change was called %d times. Each attempt calls it once.",
              conflictCount, change.callCount)
          .isEqualTo(conflictCount + 1);
    }
  }

  @Check(step = 2, name = "after three conflicts it stops and throws the conflict")
  void throwsAfterThreeConflicts(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    ConflictingChange change = new ConflictingChange(3);
    Optional<LostUpdateException> thrown =
        TestUser.createAlice(db.dataSource())
            .catchException(LostUpdateException.class, () -> Retry.change(ADA.id(), change));
    assertThat(change.callCount)
        .withFailMessage(
            "The first three attempts were rejected, and change was called %d times instead of 3. Without that limit, a request for a frequently updated row may never end.",
            change.callCount)
        .isEqualTo(3);
    assertThat(thrown)
        .withFailMessage(
            "Three attempts were rejected, and the method returned normally, so the change is silently dropped.")
        .isPresent();
  }

  @Check(step = 2, name = "a change that throws is not retried")
  void doesNotRetryWhenChangeThrows(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    UnaryOperator<Details> change = mock();
    when(change.apply(any()))
        .thenThrow(new IllegalArgumentException("Not a phone number"))
        .thenReturn(ADA.details());

    Optional<IllegalArgumentException> thrown =
        TestUser.createAlice(db.dataSource())
            .catchException(IllegalArgumentException.class, () -> Retry.change(ADA.id(), change));

    assertThat(thrown)
        .withFailMessage("The change threw, and the caller was not told.")
        .isPresent();
  }

  @Check(step = 2, name = "a deleted person causes a conflict")
  void throwsForDeletedPerson(Database db) throws Exception {
    TestUser.createAlice(db.dataSource())
        .assertConflict(
            () -> Retry.change(ADA.id(), reformatPhone("+1 %s")),
            "Ada had been deleted, and the method returned as if it had saved her.");
  }

  @Check(step = 2, name = "a person who is deleted during an attempt causes a conflict too")
  void throwsForPersonDeletedDuringAttempt(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    UnaryOperator<Details> deletingChange =
        details -> {
          simulateConcurrentWrite("DELETE FROM person");
          return details;
        };

    TestUser.createAlice(db.dataSource())
        .assertConflict(
            () -> Retry.change(ADA.id(), deletingChange),
            "Ada was deleted during an attempt, and the method returned as if it had saved her.");
  }

  @Check(step = 2, name = "no outcome ends the caller's transaction")
  void keepsTransactionOpen(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    TestUser alice = TestUser.createAlice(db.dataSource());
    alice.assertKeepsTransactionOpen(
        db, "a change", () -> Retry.change(ADA.id(), reformatPhone("+1 %s")));
    alice.assertKeepsTransactionOpen(
        db, "a change of a deleted person", () -> Retry.change(GRACE.id(), reformatPhone("+1 %s")));
    alice.assertKeepsTransactionOpen(
        db,
        "a change with three conflicts",
        () -> Retry.change(ADA.id(), new ConflictingChange(3)));
  }

  @Check(step = 2, name = "a failure of any statement, in any attempt, is not retried")
  void propagatesFailureOfAnyAttempt(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    // Each of the three attempts has at least a read and a write.
    for (int failingIndex = 0; failingIndex < 6; failingIndex++) {
      AtomicInteger remainingCount = new AtomicInteger(failingIndex);
      DataSource failing =
          Interceptor.around(
              db.dataSource(),
              call -> {
                if (call.kind() == CallKind.EXECUTE
                    && !call.text().contains(TestUser.CHECK_MARKER)
                    && remainingCount.getAndDecrement() == 0) {
                  throw new SQLException("The disk is full (a failure injected by this check).");
                }
                return call.proceed();
              });
      Exception thrown =
          TestUser.createAlice(failing)
              .catchException(
                  Exception.class, () -> Retry.change(ADA.id(), new ConflictingChange(2)))
              .orElse(null);
      assertThat(thrown)
          .withFailMessage(
              "Statement %d failed. The caller needs its SQLException at once, but got %s.",
              failingIndex + 1, Objects.toString(thrown, "no exception"))
          .isInstanceOf(SQLException.class);
    }
  }

  @Check(step = 2, name = "an exception from change after a conflict reaches the caller")
  void propagatesExceptionOfSecondAttempt(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    RuntimeException failure = new NoSuchElementException("No area code");
    ConflictingChange change = new ConflictingChange(1);
    UnaryOperator<Details> failingChange =
        details -> {
          Details result = change.apply(details);
          if (change.callCount == 2) {
            throw failure;
          }
          return result;
        };
    Optional<Exception> thrown =
        TestUser.createAlice(db.dataSource())
            .catchException(Exception.class, () -> Retry.change(ADA.id(), failingChange));
    assertThat(thrown)
        .withFailMessage(
            "The second call of change threw %s, but the caller got %s.",
            failure, thrown.map(String::valueOf).orElse("no exception"))
        .containsSame(failure);
  }

  // Uses the request's connection, so that the check cannot block on the request's own lock.
  private static void simulateConcurrentWrite(String statement) {
    try {
      new QueryRunner().update(Transaction.connection(), statement + " " + TestUser.CHECK_MARKER);
    } catch (SQLException e) {
      throw new AssertionError("The simulated concurrent write failed.", e);
    }
  }

  private static UnaryOperator<Details> reformatPhone(String format) {
    return details -> details.with(PHONE, format.formatted(details.phone()));
  }

  /**
   * Prefixes the number with "+1". Each of the first {@code conflictCount} calls causes a conflict.
   */
  private static final class ConflictingChange implements UnaryOperator<Details> {
    private final int conflictCount;
    private int callCount;

    ConflictingChange(int conflictCount) {
      this.conflictCount = conflictCount;
    }

    @Override
    public Details apply(Details details) {
      if (++callCount <= conflictCount) {
        simulateConcurrentWrite(
            "UPDATE person SET last_name = 'Concurrent %d', version = version + 1"
                .formatted(callCount));
      }
      return reformatPhone("+1 %s").apply(details);
    }
  }
}
