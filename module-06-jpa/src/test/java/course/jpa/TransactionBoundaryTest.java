package course.jpa;

import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ALAN;
import static course.jpa.SampleRows.BOOKS;
import static course.jpa.SampleRows.GRACE;
import static course.jpa.SampleRows.TRAVEL;
import static course.jpa.SampleRows.UNKNOWN_ID;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityNotFoundException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
@ApplicationClasses({
  Person.class,
  Budget.class,
  DepartmentMoves.class,
  OnCallRoster.class,
  BudgetSpending.class
})
class TransactionBoundaryTest {
  private static final String ALAN_MOVED = "person 153 is now Alan Turing, Archive";

  @Check(step = 1, name = "moveAll stores every move")
  void storesEveryMove(TestApplication app) throws SQLException {
    assertSucceeds(
        "Both people exist.",
        () -> app.getBean(DepartmentMoves.class).moveAll(List.of(ALAN, GRACE), "Archive"));

    app.assertChanges(
        "The user was told that Alan and Grace are moved.",
        ALAN_MOVED,
        "person 142 is now Grace Hopper, Archive");
  }

  @Check(step = 1, name = "a failure ends moveAll, and keeps the earlier moves")
  void keepsEarlierMoves(TestApplication app) throws SQLException {
    assertThrows(
        "The list has Alan, an unknown id and Grace.",
        EntityNotFoundException.class,
        () ->
            app.getBean(DepartmentMoves.class)
                .moveAll(List.of(ALAN, UNKNOWN_ID, GRACE), "Archive"));

    app.assertChanges(
        "The list has Alan, an unknown id and Grace, so only the first move counts.", ALAN_MOVED);
  }

  @Check(step = 1, name = "move works alone and in the caller's transaction")
  void movesOnePerson(TestApplication app) throws SQLException {
    DepartmentMoves moves = app.getBean(DepartmentMoves.class);
    app.assertJoinsTransaction(() -> moves.move(ALAN, "Archive"));

    moves.move(ALAN, "Archive");

    app.assertChanges("move was called without a transaction.", ALAN_MOVED);
  }

  @Check(step = 2, name = "a hand-over that the pager rejects is not stored")
  void rollsBackCheckedException(TestApplication app) throws SQLException {
    assertThrows(
        "The pager rejected Alan.",
        PagerException.class,
        () ->
            handOver(
                app,
                personId -> {
                  throw new PagerException("Alan has no pager (injected by this check).");
                }));

    app.assertUnchanged(
        "The user was told that the hand-over failed, and the alarms still go to Ada.");
  }

  @Check(step = 2, name = "an unchecked exception or an unknown id stores nothing")
  void rollsBackUncheckedException(TestApplication app) throws SQLException {
    assertThrows(
        "The pager has a bug.",
        IllegalStateException.class,
        () ->
            handOver(
                app,
                personId -> {
                  throw new IllegalStateException("A bug (injected by this check).");
                }));
    List<Long> redirects = new ArrayList<>();
    assertThrows(
        "There is no person 999.",
        EntityNotFoundException.class,
        () -> app.getBean(OnCallRoster.class).handOver(ADA, UNKNOWN_ID, redirects::add));

    assertThat(redirects)
        .withFailMessage("The alarms now go to a person who does not exist.")
        .isEmpty();
    app.assertUnchanged("The user was told that the hand-over failed.");
  }

  @Check(step = 2, name = "a hand-over is stored after the pager has accepted it")
  void storesHandOver(TestApplication app) throws Exception {
    List<Long> redirects = new ArrayList<>();

    handOver(
        app,
        personId -> {
          redirects.add(personId);
          assertSucceeds(
              "The pager is being called.",
              () ->
                  app.assertUnchanged(
                      "The pager can still reject the hand-over, but other users already see it."));
        });

    assertThat(redirects)
        .withFailMessage("The pager must be redirected to Alan (153) once, but got %s.", redirects)
        .containsExactly(ALAN);
    app.assertChanges(
        "Ada handed over to Alan.",
        "person 131 is now Ada Lovelace, Research",
        "person 153 is now Alan Turing, Library, on call");
  }

  @Check(step = 2, name = "the pager is not redirected if the database rejects a statement")
  void redirectsAfterUpdates(TestApplication app) throws SQLException {
    List<Long> statementCounts = new ArrayList<>();

    app.assertPropagatesEachFailure(
        () -> handOver(app, personId -> statementCounts.add(app.getRecorder().countStatements())));

    assertThat(statementCounts)
        .withFailMessage(
            "The pager was redirected before the last statement. When that statement fails, the alarms go to a person who is not on call.")
        .containsOnly(app.getRecorder().countStatements());
  }

  @Check(step = 3, name = "two payments cannot both spend the same money")
  void spendAgainstSpend(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    BudgetSpending spending = app.getBean(BudgetSpending.class);
    Actor<Boolean> alice = race.actor("Alice", () -> spending.spend(BOOKS, 400));
    Actor<Boolean> bob = race.actor("Bob", () -> spending.spend(BOOKS, 300));

    race.check(
        db -> {
          assertThat(alice.result())
              .withFailMessage(
                  "Books had 500, which is enough for exactly one of the payments of 400 and 300, but %s accepted.",
                  alice.result() ? "both were" : "neither was")
              .isNotEqualTo(bob.result());
          app.assertChanges(
              "One payment was accepted.",
              "budget 510 is now Books " + (alice.result() ? 100 : 200));
        });
  }

  @Check(step = 3, name = "another server's payment is not lost")
  void spendAgainstOtherServer(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    QueryRunner otherServer = new QueryRunner(race.dataSource());
    race.actor("Alice", () -> app.getBean(BudgetSpending.class).spend(BOOKS, 100));
    race.actor(
        "Bob", () -> otherServer.update("UPDATE budget SET balance = balance - 30 WHERE id = 510"));

    race.check(
        db ->
            app.assertChanges(
                "Books had 500. Alice paid 100, and Bob paid 30 on another server.",
                "budget 510 is now Books 370"));
  }

  @Check(step = 3, name = "a payment can use the whole balance, but no more")
  void respectsBalance(TestApplication app) throws SQLException {
    BudgetSpending spending = app.getBean(BudgetSpending.class);

    assertThat(spending.spend(TRAVEL, 301))
        .withFailMessage("Travel has 300, but a payment of 301 was accepted.")
        .isFalse();
    assertThat(spending.spend(UNKNOWN_ID, 1))
        .withFailMessage("There is no budget 999, but a payment from it was accepted.")
        .isFalse();
    app.assertUnchanged("Both payments were rejected.");

    assertThat(spending.spend(TRAVEL, 300))
        .withFailMessage("Travel has 300, but a payment of 300 was rejected.")
        .isTrue();
    app.assertChanges("300 was paid from Travel.", "budget 520 is now Travel 0");
  }

  @Check(step = 3, name = "a database failure during a payment is propagated")
  void spendPropagatesFailure(TestApplication app) throws SQLException {
    app.assertPropagatesEachFailure(() -> app.getBean(BudgetSpending.class).spend(BOOKS, 100));
  }

  private static void handOver(TestApplication app, Pager pager) throws PagerException {
    app.getBean(OnCallRoster.class).handOver(ADA, ALAN, pager);
  }
}
