package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ALAN;
import static course.jpa.SampleRows.EDNA;
import static course.jpa.SampleRows.EVENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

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
class TransactionBoundaryHiddenTest {
  @Check(step = 1, name = "a database failure in a later move keeps the earlier one")
  void keepsMoveBeforeDatabaseFailure(TestApplication app) throws SQLException {
    DepartmentMoves moves = app.getBean(DepartmentMoves.class);
    moves.moveAll(List.of(EDNA), "Poetry");
    // One move has run these statements and a commit, so the next call belongs to the second move.
    int firstCallOfSecondMove = (int) app.getRecorder().countStatements() + 2;
    SQLException failure = new SQLException("The disk is full (injected by this check).");
    app.getRecorder().injectFailure(firstCallOfSecondMove, failure);

    Throwable thrown = catchThrowable(() -> moves.moveAll(List.of(EDNA, ADA, ALAN), "Prose"));

    ExceptionAssertions.assertPropagated(
        "The database failed during the second move.", failure, thrown);
    app.assertChanges(
        "The database failed during the second move.", "person 164 is now Edna O'Brien, Prose");
  }

  @Check(step = 2, name = "an Error from the pager stores nothing")
  void rollsBackError(TestApplication app) throws SQLException {
    assertThrows(
        "The pager threw an Error.",
        LinkageError.class,
        () ->
            app.getBean(OnCallRoster.class)
                .handOver(
                    ADA,
                    EDNA,
                    personId -> {
                      throw new LinkageError("Injected by this check.");
                    }));

    app.assertUnchanged("The user was told that the hand-over failed.");
  }

  @Check(step = 2, name = "a hand-over that conflicts does not redirect the pager")
  void handOverAgainstEdit(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    QueryRunner otherServer = new QueryRunner(race.dataSource());
    List<Long> redirects = new ArrayList<>();
    Actor<Void> alice =
        allowConflict(
            race.actor(
                "Alice",
                () -> app.getBean(OnCallRoster.class).handOver(ADA, EDNA, redirects::add)));
    race.actor(
        "Bob", () -> otherServer.update("UPDATE person SET version = version + 1 WHERE id = 164"));

    race.check(
        db -> {
          List<Long> onCall = db.column(Long.class, "SELECT id FROM person WHERE on_call");
          long pagedId = redirects.isEmpty() ? ADA : redirects.getLast();
          assertThat(onCall)
              .withFailMessage(
                  "The alarms go to person %d, but the directory has %s on call.", pagedId, onCall)
              .containsExactly(pagedId)
              .containsExactly(alice.succeeded() ? EDNA : ADA);
        });
  }

  @Check(step = 3, name = "a payment does not overdraw a budget that another server has emptied")
  void spendAgainstEmptying(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    QueryRunner otherServer = new QueryRunner(race.dataSource());
    Actor<Boolean> alice =
        race.actor("Alice", () -> app.getBean(BudgetSpending.class).spend(EVENTS, 60));
    race.actor(
        "Bob",
        () ->
            otherServer.update(
                "UPDATE budget SET balance = balance - 150 WHERE id = 530 AND balance >= 150"));

    race.check(
        db ->
            app.assertChanges(
                "Events had 200, which is enough for one of the payments of 60 and 150.",
                "budget 530 is now Events " + (alice.result() ? 140 : 50)));
  }
}
