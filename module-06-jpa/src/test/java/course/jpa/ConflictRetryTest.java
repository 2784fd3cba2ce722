package course.jpa;

import static course.jpa.ExceptionAssertions.assertConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ALAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.OptimisticLockException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.transaction.IllegalTransactionStateException;

@Exercise
@ApplicationClasses({Person.class, ConflictRetry.class})
class ConflictRetryTest {
  /** Adds "Dr" to Alan's name. In its first attempts, another user saves Alan after the load. */
  static final class AddTitle implements Supplier<Integer> {
    private static final int MAX_ATTEMPTS = 20;

    private final TestApplication app;
    private final int conflictCount;
    private final boolean shouldFlush;
    private int attemptCount;
    private Person previousAlan;

    AddTitle(TestApplication app, int conflictCount, boolean shouldFlush) {
      this.app = app;
      this.conflictCount = conflictCount;
      this.shouldFlush = shouldFlush;
    }

    @Override
    public Integer get() {
      assertThat(++attemptCount)
          .withFailMessage(
              "The work has run %d times, and the user is still waiting.", MAX_ATTEMPTS)
          .isLessThanOrEqualTo(MAX_ATTEMPTS);
      EntityManager entityManager = app.getBean(EntityManager.class);
      Person alan = entityManager.find(Person.class, ALAN);
      assertThat(alan)
          .withFailMessage(
              "The user cannot save: attempt %d got the stale object of the previous attempt, because both run in one transaction.",
              attemptCount)
          .isNotSameAs(previousAlan);
      previousAlan = alan;
      if (attemptCount <= conflictCount) {
        app.commitAsOtherUser(
            "UPDATE person SET department = ?, version = version + 1 WHERE id = 153",
            "Hut " + attemptCount);
      }
      alan.setName("Dr " + alan.getName());
      if (shouldFlush) {
        entityManager.flush();
      }
      return attemptCount;
    }

    void assertAttemptCount(int expected) {
      assertThat(attemptCount)
          .withFailMessage(
              "The number of attempts should be %d, but was %d.", expected, attemptCount)
          .isEqualTo(expected);
    }
  }

  @Check(step = 1, name = "a conflict inside the work is retried")
  void retriesConflictAtFlush(TestApplication app) throws SQLException {
    assertSucceedsAfterConflicts(app, 1, true);
  }

  @Check(step = 1, name = "a conflict at the commit is retried")
  void retriesConflictAtCommit(TestApplication app) throws SQLException {
    assertSucceedsAfterConflicts(app, 1, false);
  }

  @Check(step = 1, name = "two concurrent computed changes are both stored")
  void retryAgainstRetry(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    race.actor("Alice", () -> formatName(app, "Dr %s"));
    race.actor("Bob", () -> formatName(app, "%s FRS"));

    race.check(
        db ->
            app.assertChanges(
                "Alice added \"Dr\" and Bob added \"FRS\".",
                "person 153 is now Dr Alan Turing FRS, Library"));
  }

  @Check(step = 1, name = "nothing of a failed attempt is stored")
  void rollsBackFailedAttempt(TestApplication app) throws SQLException {
    EntityManager entityManager = app.getBean(EntityManager.class);
    AtomicInteger attemptCount = new AtomicInteger();
    Supplier<String> work =
        () -> {
          Person ada = entityManager.find(Person.class, ADA);
          ada.setName(ada.getName() + " FRS");
          entityManager.flush();
          if (attemptCount.incrementAndGet() == 1) {
            throw new OptimisticLockException("A conflict (injected by this check).");
          }
          return ada.getName();
        };

    assertSucceeds("Only the first attempt had a conflict.", () -> run(app, 2, work));

    app.assertChanges(
        "The work adds \"FRS\", and its first attempt had a conflict after the update.",
        "person 131 is now Ada Lovelace FRS, Research, on call");
  }

  @Check(step = 1, name = "an exception that is not a conflict is propagated at once")
  void propagatesOtherExceptions(TestApplication app) throws SQLException {
    for (RuntimeException failure :
        List.of(
            new IllegalStateException("A bug (injected by this check)."),
            new EntityNotFoundException("An unknown id (injected by this check)."),
            new DataIntegrityViolationException("A duplicate key (injected by this check)."),
            new CannotAcquireLockException("A lock timeout (injected by this check)."))) {
      AddTitle work = new AddTitle(app, 0, true);
      Throwable thrown =
          catchThrowable(
              () ->
                  run(
                      app,
                      3,
                      () -> {
                        work.get();
                        throw failure;
                      }));

      String situation = "The work threw " + ExceptionAssertions.formatException(failure) + ".";
      ExceptionAssertions.assertPropagated(situation, failure, thrown);
      assertThat(work.attemptCount)
          .withFailMessage(
              "%s That is not a conflict, but the work ran %d times.", situation, work.attemptCount)
          .isOne();
      app.assertUnchanged(situation);
    }
  }

  @Check(step = 1, name = "a database failure is propagated, and is not retried")
  void propagatesDatabaseFailure(TestApplication app) throws SQLException {
    app.assertPropagatesEachFailure(() -> formatName(app, "Dr %s"));
  }

  @Check(step = 2, name = "the last allowed attempt can succeed")
  void succeedsOnLastAttempt(TestApplication app) throws SQLException {
    assertSucceedsAfterConflicts(app, 2, false);
  }

  @Check(step = 2, name = "each call ends with a conflict after maxAttempts attempts")
  void stopsAtLimit(TestApplication app) throws SQLException {
    for (int maxAttempts : List.of(3, 1, 4)) {
      AddTitle work = new AddTitle(app, Integer.MAX_VALUE, maxAttempts == 4);

      assertConflict(
          "maxAttempts is " + maxAttempts + ", and every attempt had a conflict.",
          () -> run(app, maxAttempts, work));
      work.assertAttemptCount(maxAttempts);
      app.assertUnchanged("The user was told of a conflict.");
    }
  }

  @Check(step = 2, name = "the work does not run if maxAttempts is less than 1")
  void rejectsInvalidLimit(TestApplication app) {
    AddTitle work = new AddTitle(app, 0, false);

    for (int maxAttempts : List.of(0, -1)) {
      assertThrows(
          "maxAttempts is " + maxAttempts + ".",
          IllegalArgumentException.class,
          () -> run(app, maxAttempts, work));
    }
    work.assertAttemptCount(0);
  }

  @Check(step = 2, name = "the work does not run inside the caller's transaction")
  void rejectsOpenTransaction(TestApplication app) {
    AddTitle work = new AddTitle(app, 0, false);

    assertThrows(
        "run was called inside a transaction, which no retry can repeat.",
        IllegalTransactionStateException.class,
        () -> app.runInTransaction(entityManager -> run(app, 3, work)));
    work.assertAttemptCount(0);
  }

  static void assertSucceedsAfterConflicts(
      TestApplication app, int conflictCount, boolean shouldFlush) throws SQLException {
    AddTitle work = new AddTitle(app, conflictCount, shouldFlush);
    AtomicReference<Integer> result = new AtomicReference<>();
    String situation =
        "maxAttempts is %d, and attempt %d would have no conflict."
            .formatted(conflictCount + 1, conflictCount + 1);

    assertSucceeds(situation, () -> result.set(run(app, conflictCount + 1, work)));

    app.assertChanges(situation, "person 153 is now Dr Alan Turing, Hut " + conflictCount);
    assertThat(result.get())
        .withFailMessage(
            "Attempt %d was committed, but the user got the result of attempt %s.",
            conflictCount + 1, result.get())
        .isEqualTo(conflictCount + 1);
  }

  private static String formatName(TestApplication app, String format) {
    EntityManager entityManager = app.getBean(EntityManager.class);
    return run(
        app,
        2,
        () -> {
          Person alan = entityManager.find(Person.class, ALAN);
          alan.setName(format.formatted(alan.getName()));
          return alan.getName();
        });
  }

  private static <T> T run(TestApplication app, int maxAttempts, Supplier<T> work) {
    return app.getBean(ConflictRetry.class).run(maxAttempts, work);
  }
}
