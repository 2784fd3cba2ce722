package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.BankQueries.inTransaction;
import static scenarios.BankQueries.runStatement;
import static scenarios.BankQueries.runTransaction;
import static scenarios.RaceAssertions.assertFails;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.createScenario;
import static scenarios.RaceAssertions.readBalance;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lockstep.race.Actor;
import lockstep.race.Exploration;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class DatabaseWaitsTest {
  private static final String ADD_TO_1 = "UPDATE account SET balance = balance + 1 WHERE id = 1";
  private static final String ADD_TO_2 = "UPDATE account SET balance = balance + 1 WHERE id = 2";
  private static final String GUARD = "SELECT id FROM account WHERE id = 1 FOR UPDATE";

  @Test
  void aReadThenWriteHasFourteenSchedulesAndTwelveLoseMoney() {
    List<Integer> balances = new ArrayList<>();
    assertPasses(
        createScenario(
            race -> {
              race.actor("user A", () -> BankQueries.deposit(race.dataSource(), 10));
              race.actor("user B", () -> BankQueries.deposit(race.dataSource(), 5));
              race.check(db -> balances.add(readBalance(db, 1)));
            }));

    assertThat(balances).hasSize(14).filteredOn(balance -> balance != 115).hasSize(12);
  }

  static void declareDuplicateInserts(Race race) {
    String insert = "INSERT INTO lock_row VALUES ('form', 'me')";
    Actor<Integer> a = addFallibleActor(race, "user A", insert);
    Actor<Integer> b = addFallibleActor(race, "user B", insert);
    race.check(db -> assertThat(a.succeeded()).isNotEqualTo(b.succeeded()));
  }

  @Test
  void aSecondInsertOfAKeyWaitsUntilTheFirstCommits() {
    Scenario scenario = createScenario(DatabaseWaitsTest::declareDuplicateInserts);

    assertThat(assertPasses(scenario).summary()).isEqualTo("all 4 schedules");
    assertThat(scenario.play("ABA").timeline().toString())
        .containsSubsequence("waits for", "COMMIT", "statement 2 resumes", "duplicate key");
  }

  static void declareWaitBehindSavepoint(Race race) {
    race.actor(
        "user A",
        () ->
            inTransaction(
                race.dataSource(),
                connection -> {
                  runStatement(connection, ADD_TO_1);
                  Savepoint savepoint = connection.setSavepoint();
                  runStatement(connection, ADD_TO_2);
                  connection.rollback(savepoint);
                  return 0;
                }));
    race.actor("user B", () -> runTransaction(race.dataSource(), ADD_TO_1));
    race.check(
        db ->
            assertThat(List.of(readBalance(db, 1), readBalance(db, 2))).containsExactly(102, 200));
  }

  @Test
  void anUpdateWaitsBehindAHolderThatRolledBackToASavepoint() {
    Scenario scenario = createScenario(DatabaseWaitsTest::declareWaitBehindSavepoint);

    assertThat(assertPasses(scenario).summary()).isEqualTo("all 6 schedules");
    assertThat(scenario.play("AAAB").timeline().toString())
        .containsSubsequence("ROLLBACK TO SAVEPOINT", "waits for user A", "COMMIT", "1 row");
  }

  static void declareOppositeLockOrders(Race race) {
    race.actor("user A", () -> runTransaction(race.dataSource(), ADD_TO_1, ADD_TO_2));
    race.actor("user B", () -> runTransaction(race.dataSource(), ADD_TO_2, ADD_TO_1));
  }

  @Test
  void aDeadlockIsReportedAsSuch() {
    Outcome outcome = assertFails(createScenario(DatabaseWaitsTest::declareOppositeLockOrders));

    assertThat(outcome.verdict()).isEqualTo(Verdict.DEADLOCK);
    assertThat(outcome.toString()).containsSubsequence("waits for", "rolled back: deadlock");
  }

  @Test
  void aDeadlockThroughUniqueKeysEndsWithOneVictim() {
    String x = "INSERT INTO lock_row VALUES ('x', 'me')";
    String y = "INSERT INTO lock_row VALUES ('y', 'me')";
    assertPasses(
        createScenario(
            race -> {
              Actor<Integer> a = addFallibleActor(race, "user A", x, y);
              Actor<Integer> b = addFallibleActor(race, "user B", y, x);
              race.check(db -> assertThat(a.succeeded()).isNotEqualTo(b.succeeded()));
            }));
  }

  @Test
  void waitingForOnesOwnOtherConnectionIsADeadlock() {
    Outcome outcome =
        assertFails(
            createScenario(
                race ->
                    race.actor(
                        "user A",
                        () ->
                            inTransaction(
                                race.dataSource(),
                                outer ->
                                    runStatement(outer, ADD_TO_1)
                                        + BankQueries.runAutoCommit(
                                            race.dataSource(), ADD_TO_1)))));

    assertThat(outcome.verdict()).isEqualTo(Verdict.DEADLOCK);
    assertThat(outcome.toString()).contains("[2nd connection]", "its own other connection");
  }

  @Test
  void aLockThatIsNeverReleasedIsReportedWithItsHolder() {
    Outcome outcome =
        assertFails(
            createScenario(
                race -> {
                  race.actor(
                      "user A",
                      () -> {
                        Connection leaked = race.dataSource().getConnection();
                        leaked.setAutoCommit(false);
                        runStatement(leaked, ADD_TO_1);
                      });
                  race.actor("user B", () -> runTransaction(race.dataSource(), ADD_TO_1));
                }));

    assertThat(outcome.message())
        .contains("user B waits for user A, who ended with neither a commit nor a rollback");
  }

  static void declareThreeLockingOneRow(Race race) {
    for (String name : List.of("user A", "user B", "user C")) {
      race.actor(name, () -> runTransaction(race.dataSource(), GUARD, ADD_TO_2));
    }
    race.check(db -> assertThat(readBalance(db, 2)).isEqualTo(203));
  }

  @Test
  void twoWaitersBehindOneHolderAreExplored() {
    Exploration exploration =
        assertPasses(createScenario(DatabaseWaitsTest::declareThreeLockingOneRow));

    // A server queues its waiters. On H2, the explorer tries each wake-up order as well.
    assertThat(exploration.summary())
        .isEqualTo(
            DatabaseEngine.fromSystemProperty() instanceof DatabaseServer
                ? "all 72 schedules"
                : "all 162 schedules");
  }

  @Test
  void aLockWaitWithAnExplicitTimeoutHasBothOutcomes() {
    Assumptions.assumeFalse(
        DatabaseEngine.fromSystemProperty().getProductName().equals("PostgreSQL"),
        "PostgreSQL has no WAIT clause");
    Set<Boolean> outcomes = new HashSet<>();

    assertPasses(
        createScenario(
            race -> {
              race.actor("holder", () -> runTransaction(race.dataSource(), ADD_TO_1));
              Actor<Integer> waiter = addFallibleActor(race, "waiter", GUARD + " WAIT 1");
              race.check(db -> outcomes.add(waiter.succeeded()));
            }));

    assertThat(outcomes).containsExactlyInAnyOrder(true, false);
  }

  @Test
  void aGuardWhoseConditionIsNotReadAgainAfterTheWaitGrantsTwiceInFourOfSixSchedules() {
    String guard =
        "SELECT id FROM account WHERE id = 1 AND NOT EXISTS (SELECT 1 FROM grant_row) FOR UPDATE";
    BankQueries.TransactionBody<Integer> acquire =
        connection ->
            runStatement(connection, guard) == 1
                ? runStatement(connection, "INSERT INTO grant_row VALUES ('me')")
                : 0;
    List<Integer> grants = new ArrayList<>();
    assertPasses(
        createScenario(
            race -> {
              Actor<Integer> a = race.actor("A", () -> inTransaction(race.dataSource(), acquire));
              Actor<Integer> b = race.actor("B", () -> inTransaction(race.dataSource(), acquire));
              race.check(db -> grants.add(a.result() + b.result()));
            }));

    assertThat(grants).containsExactlyInAnyOrder(1, 1, 2, 2, 2, 2);
  }

  @Test
  void aBatchIsOneStepAndCanWait() {
    BankQueries.TransactionBody<int[]> batch =
        connection -> {
          try (Statement statement = connection.createStatement()) {
            statement.addBatch(ADD_TO_1);
            statement.addBatch(ADD_TO_2);
            return statement.executeBatch();
          }
        };
    Scenario scenario =
        createScenario(
            race -> {
              race.actor("user A", () -> inTransaction(race.dataSource(), batch));
              race.actor("user B", () -> runTransaction(race.dataSource(), ADD_TO_2));
              race.check(db -> assertThat(readBalance(db, 2)).isEqualTo(202));
            });

    assertThat(assertPasses(scenario).summary()).isEqualTo("all 4 schedules");
    assertThat(scenario.play("BA").toString())
        .containsSubsequence("batch of 2", "waits for user B", "rows [1, 1]");
  }

  private static Actor<Integer> addFallibleActor(Race race, String name, String... statements) {
    return race.actor(name, () -> runTransaction(race.dataSource(), statements))
        .mayFailWith(SQLException.class);
  }
}
