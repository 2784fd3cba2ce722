package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.createScenario;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.race.Exploration;
import lockstep.race.Scenario;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RepeatabilityTest {
  private static final int REPEATS = Integer.getInteger("lockstep.repeats", 6);

  static Stream<Named<Scenario>> scenarios() {
    return Stream.of(
        Named.of("lost update", Scenario.of(TimelineTest.class, "deposits")),
        Named.of("duplicate key", createScenario(DatabaseWaitsTest::declareDuplicateInserts)),
        Named.of("savepoint", createScenario(DatabaseWaitsTest::declareWaitBehindSavepoint)),
        Named.of("deadlock", createScenario(DatabaseWaitsTest::declareOppositeLockOrders)),
        Named.of("two waiters", createScenario(DatabaseWaitsTest::declareThreeLockingOneRow)),
        Named.of("unsynchronized field", Scenario.of(SharedStateTest.class, "declareField")),
        Named.of("wake-up order", Scenario.of(WakeUpOrderTest.class, "declareRowLockWaiters")),
        Named.of("polling", Scenario.of(PollingTest.class, "declarePollingForRow")),
        Named.of("monitor", Scenario.of(JavaWaitsTest.class, "declareSynchronizedMethod")),
        Named.of("semaphore", Scenario.of(JavaWaitsTest.class, "declareSemaphore")),
        Named.of("wait and notify", Scenario.of(JavaWaitsTest.class, "declareWaitAndNotify")));
  }

  // The searches run in parallel, so each is the others' load.
  @ParameterizedTest
  @MethodSource("scenarios")
  void aSearchGivesTheSameResultEveryTime(Scenario scenario) {
    List<String> results =
        IntStream.range(0, REPEATS).parallel().mapToObj(run -> describeSearch(scenario)).toList();

    assertThat(results.stream().distinct()).hasSize(1);
  }

  private static String describeSearch(Scenario scenario) {
    Exploration exploration = scenario.explore();
    return exploration.summary() + exploration.failure() + scenario.play("ABAB");
  }
}
