package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.persistence.OptimisticLockException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import org.springframework.dao.OptimisticLockingFailureException;

@Exercise
@ApplicationClasses({Person.class, ConflictRetry.class})
class ConflictRetryHiddenTest {
  @Check(step = 1, name = "work without a conflict runs once, even if its result is null")
  void runsOnce(TestApplication app) throws SQLException {
    ConflictRetryTest.AddTitle work = new ConflictRetryTest.AddTitle(app, 0, false);

    assertSucceeds(
        "The work returned null.",
        () ->
            app.getBean(ConflictRetry.class)
                .run(
                    5,
                    () -> {
                      work.get();
                      return null;
                    }));

    work.assertAttemptCount(1);
    app.assertChanges("There was no conflict.", "person 153 is now Dr Alan Turing, Library");
  }

  @Check(step = 2, name = "a high limit allows many attempts")
  void succeedsAfterManyConflicts(TestApplication app) throws SQLException {
    ConflictRetryTest.assertSucceedsAfterConflicts(app, 11, true);
  }

  @Check(step = 2, name = "the conflict of the last attempt is thrown")
  void throwsLastConflict(TestApplication app) {
    List<RuntimeException> conflicts =
        List.of(
            new OptimisticLockException("Attempt 1."),
            new OptimisticLockingFailureException("Attempt 2."),
            new OptimisticLockException("Attempt 3."));
    AtomicInteger attemptCount = new AtomicInteger();

    Throwable thrown =
        catchThrowable(
            () ->
                app.getBean(ConflictRetry.class)
                    .run(
                        3,
                        () -> {
                          throw conflicts.get(attemptCount.getAndIncrement());
                        }));

    assertThat(thrown)
        .withFailMessage(
            "The caller needs the conflict of attempt 3, but got %s.",
            ExceptionAssertions.formatException(thrown))
        .isSameAs(conflicts.getLast());
  }

  @Check(step = 2, name = "concurrent calls do not share their attempts")
  void countsAttemptsPerCall(Race race) throws Exception {
    ConflictRetry retry = TestApplication.startIn(race, getClass()).getBean(ConflictRetry.class);
    List<Actor<Integer>> actors = new ArrayList<>();
    for (String name : List.of("Alice", "Bob")) {
      AtomicInteger attemptCount = new AtomicInteger();
      Supplier<Integer> work =
          () -> {
            race.step("attempt " + attemptCount.incrementAndGet());
            if (attemptCount.get() == 1) {
              throw new OptimisticLockException("A conflict (injected by this check).");
            }
            return attemptCount.get();
          };
      actors.add(allowConflict(race.actor(name, () -> retry.run(2, work))));
    }

    race.check(
        db ->
            assertThat(actors)
                .withFailMessage(
                    "Each user had two attempts and only one conflict, but one of them could not save, because the other's attempts were counted too.")
                .allMatch(Actor::succeeded));
  }
}
