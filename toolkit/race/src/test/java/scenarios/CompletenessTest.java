package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFailsWith;
import static scenarios.RaceAssertions.assertFindsReplayableFailure;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.createScenario;
import static scenarios.RaceAssertions.declareSingleWinner;
import static scenarios.RaceAssertions.readBalance;

import java.io.IOException;
import java.sql.Connection;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.apache.commons.dbutils.QueryRunner;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A search passes only if it has covered every behaviour. */
class CompletenessTest {
  void declareRaceAfterManyReads(Race race) {
    Withdrawals withdrawals = new Withdrawals(race.dataSource());
    declareSingleWinner(
        race,
        () -> {
          withdrawals.readOtherAccount(12);
          return withdrawals.withdrawThenUndoOverdraft();
        });
  }

  @Test
  void aRaceAfterManyIndependentReadsIsFoundWithTheFewestPreemptions() {
    Outcome outcome = assertFindsReplayableFailure(getScenario("declareRaceAfterManyReads"));

    // The last switch follows the end of an actor, so four runs of letters are two preemptions.
    assertThat(outcome.order()).matches("(A+B+){2}A*|(B+A+){2}B*");
  }

  void declareUnsafeFallback(Race race) {
    Withdrawals withdrawals = new Withdrawals(race.dataSource());
    race.actor("Ada", () -> withdrawals.incrementWithUnsafeFallback(4));
    race.actor(
        "Bo",
        () -> {
          for (int i = 0; i < 4; i++) {
            withdrawals.incrementWithUnsafeFallback(4);
          }
        });
    race.check(db -> assertThat(readBalance(db, 1)).isEqualTo(105));
  }

  @Test
  void theFallbackAfterTheLastRetryIsReached() {
    assertFindsReplayableFailure(getScenario("declareUnsafeFallback"));
  }

  @Test
  void aSearchThatReachesItsScheduleLimitIsIncomplete() {
    Outcome outcome =
        assertFailsWith(
            Verdict.INCOMPLETE,
            createScenario(
                race -> {
                  race.budget(1, 200);
                  declareSingleWinner(race, new Withdrawals(race.dataSource())::withdrawAtomically);
                }));

    assertThat(outcome.message())
        .contains("limit of 1 schedules", "race.budget", "allowIncompleteSearch");
  }

  @Test
  void aSetUpThatFailsInALaterScheduleFailsWithItsRootCause() {
    AtomicInteger executionCount = new AtomicInteger();

    Outcome outcome =
        assertFailsWith(
            Verdict.SET_UP_FAILED,
            createScenario(
                race -> {
                  if (executionCount.incrementAndGet() > 1) {
                    throw new IllegalStateException("cannot start", new IOException("port in use"));
                  }
                  declareSingleWinner(race, new Withdrawals(race.dataSource())::withdrawAtomically);
                }));

    assertThat(outcome.message()).contains("cannot start", "IOException: port in use");
  }

  @Test
  void differentStatementsInAReplayAreReportedAsNondeterminism() {
    AtomicInteger executionCount = new AtomicInteger();

    Outcome outcome =
        assertFailsWith(
            Verdict.INCOMPLETE,
            createScenario(
                race -> {
                  String query =
                      "SELECT balance FROM account WHERE id = " + executionCount.incrementAndGet();
                  race.actor("Ada", () -> BankQueries.runAutoCommit(race.dataSource(), query));
                  race.actor("Bo", () -> BankQueries.runAutoCommit(race.dataSource(), query));
                }));

    assertThat(outcome.message())
        .containsSubsequence("nondeterministic", "Ada", "id = 1", "id = 2");
  }

  void declareRaceOnRandomKey(Race race) {
    String item = UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    Withdrawals withdrawals = new Withdrawals(race.dataSource());
    declareSingleWinner(
        race,
        () -> {
          withdrawals.readOtherAccount(2);
          return BankQueries.runAutoCommit(
                  race.dataSource(),
                  "INSERT INTO lock_row SELECT '%1$s', 'me' WHERE NOT EXISTS (SELECT 1 FROM lock_row WHERE item = '%1$s')"
                      .formatted(item))
              == 1;
        });
  }

  @Test
  void generatedIdentifiersAreNotNondeterminism() {
    assertThat(assertPasses(getScenario("declareRaceOnRandomKey")).isReduced()).isTrue();
  }

  void declareWorkOnAnotherThread(Race race) {
    Withdrawals withdrawals = new Withdrawals(race.dataSource());
    declareSingleWinner(
        race,
        () -> {
          try (ExecutorService executor =
              Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("worker").factory())) {
            return executor.submit(withdrawals::checkThenWithdraw).get();
          }
        });
  }

  @Test
  void sqlFromAThreadThatIsNotAnActorFailsAndNamesTheThread() {
    assertThat(
            assertFailsWith(Verdict.UNOBSERVED_SQL, getScenario("declareWorkOnAnotherThread"))
                .message())
        .contains("Thread 'worker'", "not an actor", "BankQueries.java:");
  }

  void declareDirectDataSource(Race race) throws Exception {
    race.setUp(
        db -> declareSingleWinner(race, new Withdrawals(db.dataSource())::checkThenWithdraw));
  }

  void declareDirectConnection(Race race) throws Exception {
    race.setUp(
        db -> {
          Connection connection = db.dataSource().getConnection();
          race.actor("Ada", () -> BankQueries.runStatement(connection, "SELECT 1"));
        });
  }

  void declareOtherDatabase(Race race) {
    JdbcDataSource other = new JdbcDataSource();
    other.setURL("jdbc:h2:mem:");
    race.actor(
        "Ada",
        () -> {
          new Withdrawals(race.dataSource()).readBalance();
          new QueryRunner(other).update("CREATE TABLE unobserved (id INT)");
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"declareDirectDataSource", "declareDirectConnection", "declareOtherDatabase"})
  void sqlOnADataSourceThatIsNotObservedFailsAndNamesTheThread(String methodName) {
    assertThat(assertFailsWith(Verdict.UNOBSERVED_SQL, getScenario(methodName)).message())
        .contains("Thread 'Ada'", "race.dataSource()");
  }

  @Test
  void aRaceWithoutAnyStepFails() {
    assertFailsWith(
        Verdict.NO_STEPS,
        createScenario(
            race -> {
              race.actor("Ada", () -> 1);
              race.actor("Bo", () -> 2);
            }));
  }

  private static Scenario getScenario(String methodName) {
    return Scenario.of(CompletenessTest.class, methodName);
  }
}
