package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFailsWith;
import static scenarios.RaceAssertions.assertPasses;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.ScenarioSources;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.internal.model.SearchKnowledge;
import lockstep.race.internal.scheduler.ExecutionPlan;
import lockstep.race.internal.scheduler.ScheduleExecution;
import lockstep.race.timeline.Timeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several actors that wait for the same thing are woken in each order. */
class WakeUpOrderTest {
  private static final String APPEND_DIGIT =
      "UPDATE account SET balance = balance * 10 + %d WHERE id = 1";

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition hasPermit = lock.newCondition();
  private int permitCount;

  void declareRowLockWaiters(Race race) {
    declareWaiters(race, APPEND_DIGIT);
  }

  void declareUniqueKeyWaiters(Race race) {
    declareWaiters(race, "INSERT INTO lock_row VALUES ('form', '%d')");
  }

  @ParameterizedTest
  @ValueSource(strings = {"declareRowLockWaiters", "declareUniqueKeyWaiters"})
  void theSearchCanLetTheLaterOfTwoWaitersGoFirst(String methodName) throws Exception {
    ExecutionPlan plan = ExecutionPlan.forSearch(new SearchKnowledge(), Set.of());
    Outcome laterFirst;
    try (ScheduleExecution execution =
        ScheduleExecution.create(ScenarioSources.create(WakeUpOrderTest.class, methodName), plan)) {
      execution.start();
      Schedule.parseActorIndexes("ABCA").forEach(execution::runStep);
      assertThat(execution.getChoicePoint().enabledActors()).isEqualTo(0b110);
      execution.runStep(2);
      laterFirst = execution.finish();
    }

    assertThat(findFirstWokenActor(laterFirst)).isEqualTo(2);
    assertThat(getScenario(methodName).replay(laterFirst.token()))
        .hasToString(laterFirst.toString());
    assertThat(findFirstWokenActor(getScenario(methodName).play("ABCA"))).isEqualTo(1);
  }

  void declareThreeTransactionsOnOneRow(Race race) {
    for (int digit = 1; digit <= 3; digit++) {
      String update = APPEND_DIGIT.formatted(digit);
      race.actor("user " + digit, () -> BankQueries.runTransaction(race.dataSource(), update));
    }
  }

  @Test
  void threeTransactionsThatLockOneRowAreSearchedCompletely() {
    assertThat(assertPasses(getScenario("declareThreeTransactionsOnOneRow")).leftOut()).isEmpty();
  }

  void declareAwaitWithoutLoop(Race race) {
    declarePermits(race, /* rechecksCondition= */ false);
  }

  void declareAwaitInLoop(Race race) {
    declarePermits(race, /* rechecksCondition= */ true);
  }

  @Test
  void anotherActorCanTakeTheLockBetweenASignalAndTheWakeUp() {
    assertFailsWith(Verdict.ACTOR_FAILED, getScenario("declareAwaitWithoutLoop"));
    assertPasses(getScenario("declareAwaitInLoop"));
  }

  void declareNotifyWithTwoWaiters(Race race) {
    for (String name : List.of("Ada", "Bo")) {
      race.actor(
          name,
          () -> {
            synchronized (this) {
              while (permitCount == 0) {
                wait();
              }
            }
          });
    }
    race.actor(
        "Cy",
        () -> {
          synchronized (this) {
            permitCount = 1;
            notify();
          }
        });
  }

  @Test
  void notifyWakesOnlyOneWaiter() {
    assertThat(
            assertFailsWith(Verdict.DEADLOCK, getScenario("declareNotifyWithTwoWaiters")).message())
        .contains("waits for a notification");
  }

  private void declarePermits(Race race, boolean rechecksCondition) {
    race.actor("Ada", () -> takePermit(rechecksCondition));
    race.actor("Bo", () -> takePermit(rechecksCondition));
    race.actor(
        "Cy",
        () -> {
          addPermit();
          addPermit();
        });
  }

  private void takePermit(boolean rechecksCondition) throws InterruptedException {
    lock.lock();
    try {
      for (boolean mayWait = true; permitCount == 0 && mayWait; mayWait = rechecksCondition) {
        hasPermit.await();
      }
      assertThat(--permitCount).isNotNegative();
    } finally {
      lock.unlock();
    }
  }

  private void addPermit() {
    lock.lock();
    try {
      permitCount++;
      hasPermit.signal();
    } finally {
      lock.unlock();
    }
  }

  private static void declareWaiters(Race race, String sqlFormat) {
    race.actor(
        "holder",
        () -> {
          try (Connection connection = race.dataSource().getConnection()) {
            connection.setAutoCommit(false);
            BankQueries.runStatement(connection, sqlFormat.formatted(0));
            connection.rollback();
          }
        });
    for (int digit = 1; digit <= 2; digit++) {
      String sql = sqlFormat.formatted(digit);
      race.actor("waiter " + digit, () -> BankQueries.runTransaction(race.dataSource(), sql))
          .mayFailWith(SQLException.class);
    }
  }

  private static int findFirstWokenActor(Outcome outcome) {
    assertThat(outcome.passed()).as("%s", outcome).isTrue();
    return outcome.timeline().events().stream()
        .filter(event -> event.kind() == Timeline.Kind.WAKE)
        .findFirst()
        .orElseThrow()
        .actor();
  }

  private static Scenario getScenario(String methodName) {
    return Scenario.of(WakeUpOrderTest.class, methodName);
  }
}
