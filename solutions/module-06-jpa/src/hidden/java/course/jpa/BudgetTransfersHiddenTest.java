package course.jpa;

import static course.jpa.SampleRows.BOOKS;
import static course.jpa.SampleRows.EVENTS;
import static course.jpa.SampleRows.TRAVEL;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Budget.class, BudgetTransfers.class})
class BudgetTransfersHiddenTest {
  // SECOND has the same low 32 bits as FIRST, and THIRD has the same hash code.
  private static final long FIRST = 600;
  private static final long SECOND = (1L << 32) + 600;
  private static final long THIRD = (1L << 32) + 601;

  @Check(step = 1, name = "two transfers into one budget are both stored")
  void transfersIntoOneBudget(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    BudgetTransfers transfers = app.getBean(BudgetTransfers.class);
    race.actor("Alice", () -> transfers.transfer(TRAVEL, BOOKS, 11));
    race.actor("Bob", () -> transfers.transfer(EVENTS, BOOKS, 22));

    race.check(
        db ->
            app.assertChanges(
                "Books had 500. Alice moved 11 into it, and Bob 22.",
                "budget 510 is now Books 533",
                "budget 520 is now Travel 289",
                "budget 530 is now Events 178"));
  }

  @Check(step = 2, name = "budgets with equal balances and 64-bit ids do not deadlock")
  void ordersSimilarBudgets(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    race.setUp(
        db ->
            app.commitAsOtherUser(
                "INSERT INTO budget VALUES (?, 'Tea', 90), (?, 'Tea', 90), (?, 'Tea', 90)",
                FIRST,
                SECOND,
                THIRD));
    BudgetTransfers transfers = app.getBean(BudgetTransfers.class);
    race.actor(
        "Alice", () -> transfers.transfer(FIRST, SECOND, 5) && transfers.transfer(FIRST, THIRD, 5));
    race.actor(
        "Bob", () -> transfers.transfer(SECOND, FIRST, 5) && transfers.transfer(THIRD, FIRST, 5));

    race.check(db -> app.assertChanges("Bob moved back each amount that Alice moved."));
  }

  @Check(
      step = 3,
      name = "the decision uses the current balance of a budget that the caller had loaded")
  void rejectsOnCurrentBalance(TestApplication app) throws SQLException {
    app.runInTransaction(
        entityManager -> {
          entityManager.find(Budget.class, EVENTS);
          app.commitAsOtherUser("UPDATE budget SET balance = 20 WHERE id = 530");
          assertThat(app.getBean(BudgetTransfers.class).transfer(EVENTS, BOOKS, 21))
              .withFailMessage(
                  "Bob has left 20 in Events, but Alice's transfer of 21 was accepted.")
              .isFalse();
          app.getBean(BudgetTransfers.class).transfer(EVENTS, BOOKS, 20);
        });

    app.assertChanges(
        "Alice then moved the remaining 20.",
        "budget 510 is now Books 520",
        "budget 530 is now Events 0");
  }
}
