package course.jpa;

import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.BOOKS;
import static course.jpa.SampleRows.EVENTS;
import static course.jpa.SampleRows.TRAVEL;
import static course.jpa.SampleRows.UNKNOWN_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.persistence.EntityNotFoundException;
import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
@ApplicationClasses({Budget.class, BudgetTransfers.class})
class BudgetTransfersTest {
  @Check(step = 1, name = "two transfers cannot both spend the same money")
  void transferAgainstTransfer(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    Actor<Boolean> alice = race.actor("Alice", () -> transfer(app, BOOKS, TRAVEL, 400));
    Actor<Boolean> bob = race.actor("Bob", () -> transfer(app, BOOKS, EVENTS, 400));

    race.check(
        db -> {
          assertThat(alice.result())
              .withFailMessage(
                  "Books had 500, which is enough for exactly one transfer of 400, but %s accepted.",
                  alice.result() ? "both were" : "neither was")
              .isNotEqualTo(bob.result());
          app.assertChanges(
              "One transfer was accepted.",
              "budget 510 is now Books 100",
              alice.result() ? "budget 520 is now Travel 700" : "budget 530 is now Events 600");
        });
  }

  @Check(step = 1, name = "another server's changes of both balances are not lost")
  void transferAgainstOtherServer(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    QueryRunner otherServer = new QueryRunner(race.dataSource());
    race.actor("Alice", () -> transfer(app, BOOKS, TRAVEL, 100));
    race.actor(
        "Bob",
        () -> {
          otherServer.update("UPDATE budget SET balance = balance + 7 WHERE id = 510");
          otherServer.update("UPDATE budget SET balance = balance + 9 WHERE id = 520");
        });

    race.check(
        db ->
            app.assertChanges(
                "Alice moved 100 from Books (500) to Travel (300), and Bob paid in 7 and 9. Money is missing.",
                "budget 510 is now Books 407",
                "budget 520 is now Travel 409"));
  }

  @Check(step = 1, name = "a transfer can use the whole balance, but no more")
  void respectsBalance(TestApplication app) throws SQLException {
    assertThat(transfer(app, TRAVEL, BOOKS, 301))
        .withFailMessage("Travel has 300, but a transfer of 301 was accepted.")
        .isFalse();
    app.assertUnchanged("The transfer was rejected.");

    assertThat(transfer(app, TRAVEL, BOOKS, 300))
        .withFailMessage("Travel has 300, but a transfer of 300 was rejected.")
        .isTrue();
    app.assertChanges(
        "300 was moved from Travel to Books.",
        "budget 510 is now Books 800",
        "budget 520 is now Travel 0");
  }

  @Check(step = 1, name = "a transfer locks no other budget")
  void locksNoOtherBudget(TestApplication app) {
    app.runInTransaction(
        entityManager -> {
          transfer(app, EVENTS, BOOKS, 1);
          Throwable thrown =
              catchThrowable(
                  () ->
                      app.getDatabase()
                          .rows("SELECT id FROM budget WHERE id = 520 FOR UPDATE NOWAIT"));
          assertThat(thrown)
              .withFailMessage(
                  "Every user of Travel must wait for a transfer from Events to Books.")
              .isNull();
        });
  }

  @Check(step = 1, name = "invalid arguments are rejected")
  void rejectsInvalidArguments(TestApplication app) throws SQLException {
    assertThrows(
        "Both ids are equal.",
        IllegalArgumentException.class,
        () -> transfer(app, BOOKS, BOOKS, 10));
    assertThrows(
        "The amount is 0.", IllegalArgumentException.class, () -> transfer(app, BOOKS, TRAVEL, 0));
    assertThrows(
        "The amount is -10.",
        IllegalArgumentException.class,
        () -> transfer(app, BOOKS, TRAVEL, -10));
    assertThrows(
        "There is no budget 999.",
        EntityNotFoundException.class,
        () -> transfer(app, BOOKS, UNKNOWN_ID, 10));
    assertThrows(
        "There is no budget 999.",
        EntityNotFoundException.class,
        () -> transfer(app, UNKNOWN_ID, BOOKS, 10));
    app.assertUnchanged("Every transfer was rejected.");
  }

  @Check(step = 1, name = "transfer joins the caller's transaction and propagates failures")
  void isTransactional(TestApplication app) throws SQLException {
    app.assertJoinsTransaction(() -> transfer(app, BOOKS, TRAVEL, 100));
    app.assertPropagatesEachFailure(() -> transfer(app, BOOKS, TRAVEL, 100));
  }

  @Check(step = 2, name = "transfers in opposite directions on two servers both succeed")
  void oppositeDirections(Race race) throws Exception {
    race.separateServers();
    TestApplication app = TestApplication.startIn(race, getClass());
    race.actor("Alice", () -> transfer(app, BOOKS, TRAVEL, 250));
    race.actor("Bob", () -> transfer(app, TRAVEL, BOOKS, 30));

    race.check(
        db ->
            app.assertChanges(
                "Alice moved 250 from Books (500) to Travel (300), and Bob moved 30 back.",
                "budget 510 is now Books 280",
                "budget 520 is now Travel 520"));
  }

  @Check(
      step = 3,
      name = "a transfer uses the current balances of budgets that the caller had loaded")
  void usesCurrentBalances(TestApplication app) throws SQLException {
    assertSucceeds(
        "Bob changed two budgets after Alice's transaction had loaded them.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  entityManager.find(Budget.class, BOOKS);
                  entityManager.find(Budget.class, TRAVEL);
                  app.commitAsOtherUser(
                      "UPDATE budget SET balance = balance - 50 WHERE id IN (510, 520)");
                  transfer(app, BOOKS, TRAVEL, 100);
                }));

    app.assertChanges(
        "Alice loaded Books (500) and Travel (300), Bob spent 50 from each, and then Alice moved 100.",
        "budget 510 is now Books 350",
        "budget 520 is now Travel 350");
  }

  @Check(step = 3, name = "two transfers in one transaction are both stored")
  void keepsEarlierTransfer(TestApplication app) throws SQLException {
    app.runInTransaction(
        entityManager -> {
          transfer(app, BOOKS, TRAVEL, 100);
          transfer(app, TRAVEL, EVENTS, 30);
        });

    app.assertChanges(
        "One transaction moved 100 from Books (500) to Travel (300), and then 30 from Travel to Events (200).",
        "budget 510 is now Books 400",
        "budget 520 is now Travel 370",
        "budget 530 is now Events 230");
  }

  @Check(step = 3, name = "the caller's entities stay managed, and show the new balances")
  void keepsCallersEntities(TestApplication app) throws SQLException {
    app.runInTransaction(
        entityManager -> {
          Budget books = entityManager.find(Budget.class, BOOKS);
          Budget travel = entityManager.find(Budget.class, TRAVEL);
          Budget events = entityManager.find(Budget.class, EVENTS);
          books.setBalance(600);
          transfer(app, BOOKS, TRAVEL, 100);
          assertThat(List.of(books.getBalance(), travel.getBalance()))
              .withFailMessage(
                  "The caller set Books to 600 and moved 100 to Travel (300), but its objects show %d and %d.",
                  books.getBalance(), travel.getBalance())
              .containsExactly(500L, 400L);
          books.setBalance(499);
          events.setBalance(199);
        });

    app.assertChanges(
        "After a transfer, the caller changed two budgets that it had loaded before.",
        "budget 510 is now Books 499",
        "budget 520 is now Travel 400",
        "budget 530 is now Events 199");
  }

  private static boolean transfer(TestApplication app, long fromId, long toId, long amount) {
    return app.getBean(BudgetTransfers.class).transfer(fromId, toId, amount);
  }
}
