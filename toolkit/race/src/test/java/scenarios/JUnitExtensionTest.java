package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import lockstep.race.IncompleteSearchError;
import lockstep.race.Race;
import lockstep.race.RaceFailedError;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

class JUnitExtensionTest {
  abstract static class SafeWithdrawalTestCase {
    boolean withdraw(Withdrawals withdrawals) throws SQLException {
      return withdrawals.withdrawAtomically();
    }

    @RaceTest
    void onlyOneActorWithdraws(Race race) {
      RaceAssertions.declareSingleWinner(race, () -> withdraw(new Withdrawals(race.dataSource())));
    }
  }

  static class InheritingTestCase extends SafeWithdrawalTestCase {}

  static class OverridingTestCase extends SafeWithdrawalTestCase {
    @Override
    boolean withdraw(Withdrawals withdrawals) throws SQLException {
      return withdrawals.checkThenWithdraw();
    }
  }

  static class EnclosingTestCase {
    private int counter;

    @Nested
    class NestedTestCase {
      @RaceTest
      void bothIncrementsCount(Race race) {
        race.actor("Ada", () -> counter++);
        race.actor("Bo", () -> counter++);
        race.check(db -> assertThat(counter).isEqualTo(2));
      }
    }
  }

  static class LimitedTestCase {
    @RaceTest
    void stopsAfterOneSchedule(Race race) {
      race.budget(1, 200);
      RaceAssertions.declareSingleWinner(
          race, new Withdrawals(race.dataSource())::checkThenWithdraw);
    }
  }

  static class StaticFieldTestCase {
    static List<String> names;

    @BeforeAll
    static void assignNames() {
      names = List.of("Ada");
    }

    @RaceTest
    void usesTheField(Race race) {
      race.actor(names.getFirst(), () -> race.step("works"));
    }
  }

  @Test
  void aFieldThatOnlyBeforeAllAssignsIsExplained() {
    assertThat(runSingleTest(StaticFieldTestCase.class).orElseThrow())
        .hasMessageContaining("gave the field 'names'. Assign the field in a @BeforeEach method.");
  }

  @Test
  void anInheritedRaceTestRunsOnTheSubclass() {
    assertThat(runSingleTest(InheritingTestCase.class)).isEmpty();
    assertThat(runSingleTest(OverridingTestCase.class)).containsInstanceOf(RaceFailedError.class);
  }

  @Test
  void aNestedRaceTestHasItsEnclosingInstance() {
    assertThat(runSingleTest(EnclosingTestCase.class).orElseThrow())
        .hasMessageContaining("writes EnclosingTestCase.counter");
  }

  @Test
  void aFailureHasItsPartsAsDataAndTheOptionThatReplaysIt() {
    RaceFailedError error = (RaceFailedError) runSingleTest(OverridingTestCase.class).orElseThrow();

    assertThat(error.getFailure().replayToken()).isEqualTo("onlyOneActorWithdraws:ABBA");
    assertThat(error.getFailure().timeline().actors()).containsExactly("Ada", "Bo");
    assertThat(error).hasMessageEndingWith("Replay: -Dlockstep.replay=onlyOneActorWithdraws:ABBA");
  }

  @Test
  void anIncompleteSearchFailsWithAnErrorOfItsOwn() {
    assertThat(runSingleTest(LimitedTestCase.class))
        .containsInstanceOf(IncompleteSearchError.class);
  }

  private static Optional<Throwable> runSingleTest(Class<?> testClass) {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(testClass))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(1))
        .finished()
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .findFirst()
        .flatMap(TestExecutionResult::getThrowable);
  }
}
