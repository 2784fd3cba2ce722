package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFails;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.declareDeposits;

import java.util.List;
import lockstep.race.Actor;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.RaceTest;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaWaitsTest {
  void declareSynchronizedMethod(Race race) {
    declareDeposits(
        race, amount -> GuardedDeposits.depositInSynchronizedMethod(race.dataSource(), amount));
  }

  void declareStringMonitor(Race race) {
    declareDeposits(
        race, amount -> GuardedDeposits.depositHoldingMonitor("lock", race.dataSource(), amount));
  }

  void declareReentrantLock(Race race) {
    declareDeposits(race, amount -> GuardedDeposits.depositHoldingLock(race.dataSource(), amount));
  }

  void declareSemaphore(Race race) {
    declareDeposits(
        race, amount -> GuardedDeposits.depositHoldingPermit(race.dataSource(), amount));
  }

  void declareMapCompute(Race race) {
    declareDeposits(
        race, amount -> GuardedDeposits.depositInsideMapCompute(race.dataSource(), amount));
  }

  void declareWaitAndNotify(Race race) {
    declareDeposits(
        race, amount -> GuardedDeposits.depositWithWaitAndNotify(race.dataSource(), amount));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"declareSynchronizedMethod", "declareStringMonitor", "declareReentrantLock"})
  void aJavaLockProtectsOneServer(String methodName) {
    assertThat(assertPasses(getScenario(methodName)).leftOut()).isEmpty();
    assertThat(getScenario(methodName).play("BA").toString())
        .contains("waits for", "GuardedDeposits.java");
  }

  @ParameterizedTest
  @ValueSource(strings = {"declareSemaphore", "declareMapCompute", "declareWaitAndNotify"})
  void aWaitInsideTheJdkLetsTheOtherActorRun(String methodName) {
    assertPasses(getScenario(methodName));
    assertThat(
            getScenario(methodName)
                .play(methodName.equals("declareWaitAndNotify") ? "AB" : "")
                .toString())
        .contains("waits for");
  }

  void declareSynchronizedMethodOnTwoServers(Race race) {
    race.separateServers();
    declareSynchronizedMethod(race);
  }

  @Test
  void aStaticMonitorDoesNotProtectTwoServers() {
    assertThat(assertFails(getScenario("declareSynchronizedMethodOnTwoServers")).message())
        .isEqualTo("A deposit is lost.");
  }

  void declareStringMonitorOnTwoServers(Race race) {
    race.separateServers();
    declareStringMonitor(race);
  }

  @Test
  void aMonitorThatTwoServersShareIsAFailure() {
    assertThat(assertFails(getScenario("declareStringMonitorOnTwoServers")).verdict())
        .isEqualTo(Verdict.SHARED_MONITOR);
  }

  void declareOppositeMonitorOrders(Race race) {
    for (List<String> monitors : List.of(List.of("x", "y"), List.of("y", "x"))) {
      race.actor(
          "first " + monitors.getFirst(),
          () -> {
            synchronized (monitors.getFirst()) {
              race.step("holds the first monitor");
              GuardedDeposits.depositHoldingMonitor(monitors.getLast(), race.dataSource(), 1);
            }
          });
    }
  }

  @Test
  void aDeadlockOfMonitorsIsReportedAsSuch() {
    assertThat(assertFails(getScenario("declareOppositeMonitorOrders")).message())
        .isEqualTo(
            "Deadlock: first x waits for first y, and first y waits for first x."
                + " No actor can continue.");
  }

  @RaceTest
  void staticFieldsAreResetInEachSchedule(Race race) {
    Actor<Integer> a = race.actor("user A", () -> incrementInOneStep(race));
    Actor<Integer> b = race.actor("user B", () -> incrementInOneStep(race));
    race.check(db -> assertThat(List.of(a.result(), b.result())).containsExactlyInAnyOrder(1, 2));
  }

  @RaceTest
  void separateServersShareOnlyTheDeclaredObjects(Race race) {
    race.separateServers();
    StringBuffer shared = race.shared(StringBuffer::new);
    race.actor("server A", () -> shared.append(incrementInOneStep(race)));
    race.actor("server B", () -> shared.append(incrementInOneStep(race)));
    race.check(db -> assertThat(shared).hasToString("11"));
  }

  void declareInfiniteLoop(Race race) {
    race.actor("looping actor", GuardedDeposits::loopForever);
  }

  @Test
  void aLoopWithNoStatementIsEndedByTheWatchdog() {
    Outcome outcome = assertFails(getScenario("declareInfiniteLoop"));

    assertThat(outcome.verdict()).isEqualTo(Verdict.WATCHDOG);
    assertThat(outcome.message()).contains("at GuardedDeposits.java:", "infinite loop");
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(t -> t.getName().equals("looping actor"));
  }

  private static int incrementInOneStep(Race race) {
    race.step("starts");
    return GuardedDeposits.incrementCounter();
  }

  private static Scenario getScenario(String methodName) {
    return Scenario.of(JavaWaitsTest.class, methodName);
  }
}
