package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFails;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.createScenario;
import static scenarios.RaceAssertions.readBalance;

import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import lockstep.race.Actor;
import lockstep.race.InjectedFailure;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import lockstep.race.jdbc.CallKind;
import org.apache.commons.dbutils.QueryRunner;
import org.junit.jupiter.api.Test;

class FaultsTest {
  private static final String DEBIT = "UPDATE account SET balance = balance - 10 WHERE id = 1";
  private static final String CREDIT = "UPDATE account SET balance = balance + 10 WHERE id = 2";

  @Test
  void eachCallFailsInTurn() {
    List<String> failed = new ArrayList<>();
    assertPasses(
        createScenario(
            race -> {
              race.failEachCall();
              race.forbidLeaks();
              Actor<Void> user =
                  race.actor("user", () -> BankQueries.deposit(race.dataSource(), 1));
              race.check(db -> failed.add(formatFailedMethods(user)));
            }));

    assertThat(String.join(",", failed))
        .isEqualTo(
            ",getConnection,setAutoCommit,createStatement,execute,next,getInt,close,"
                + "prepareStatement,setInt,executeUpdate,close,commit,close");
  }

  @Test
  void aSecondFaultCanHitTheRollbackAndHideTheFirst() {
    Outcome outcome =
        assertFails(
            createScenario(
                race -> {
                  race.failEachPairOfCalls(CallKind.COMMIT, CallKind.ROLLBACK);
                  Actor<Integer> user =
                      race.actor(
                          "user", () -> BankQueries.runTransaction(race.dataSource(), DEBIT));
                  race.check(
                      db ->
                          assertThat(user.injectedFailures().stream().limit(1))
                              .withFailMessage(formatFailedMethods(user))
                              .allMatch(user::reported));
                }));

    assertThat(outcome.message()).isEqualTo("commit rollback");
  }

  @Test
  void aFailureThatDbUtilsRethrowsCountsAsReported() {
    List<Boolean> reported = new ArrayList<>();
    assertPasses(
        createScenario(
            race -> {
              race.failEachCall(CallKind.EXECUTE);
              Actor<Integer> user =
                  race.actor("user", () -> new QueryRunner(race.dataSource()).update(DEBIT));
              race.check(
                  db -> user.injectedFailures().forEach(f -> reported.add(user.reported(f))));
            }));

    assertThat(reported).containsExactly(true);
  }

  @Test
  void aTransferWithoutATransactionIsCaughtPartiallyAppliedAndReplays() {
    Scenario scenario = createScenario(FaultsTest::transferInAutoCommit);
    Outcome outcome = assertFails(scenario);

    assertThat(outcome.toString())
        .containsSubsequence("committed", "injected failure", "Partially applied");
    assertThat(scenario.replay(outcome.token())).hasToString(outcome.toString());
  }

  @Test
  void aStatementThatIsClosedOnlyOnSuccessIsALeak() {
    Outcome outcome =
        assertFails(
            createScenario(
                race -> {
                  race.failEachCall();
                  race.forbidLeaks();
                  race.actor(
                      "user",
                      () -> {
                        try (Connection connection = race.dataSource().getConnection()) {
                          Statement statement = connection.createStatement();
                          statement.execute(DEBIT);
                          statement.close();
                        }
                      });
                }));

    assertThat(outcome.verdict()).isEqualTo(Verdict.LEAK);
    assertThat(outcome.message()).isEqualTo("user never closed a statement.");
  }

  private static void transferInAutoCommit(Race race) {
    race.failEachCall(CallKind.EXECUTE);
    race.actor(
        "user",
        () ->
            BankQueries.runAutoCommit(race.dataSource(), DEBIT)
                + BankQueries.runAutoCommit(race.dataSource(), CREDIT));
    race.check(
        db ->
            assertThat(readBalance(db, 1) + readBalance(db, 2))
                .withFailMessage("Partially applied")
                .isEqualTo(300));
  }

  private static String formatFailedMethods(Actor<?> actor) {
    return String.join(
        " ", actor.injectedFailures().stream().map(InjectedFailure::method).toList());
  }
}
