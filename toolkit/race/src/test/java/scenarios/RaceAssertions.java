package scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.Callable;
import lockstep.race.Actor;
import lockstep.race.Exploration;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.ScenarioConfigurer;
import lockstep.race.Verdict;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;

/** Creates scenarios, and asserts on their searches. */
final class RaceAssertions {
  private RaceAssertions() {}

  static Scenario createScenario(ScenarioConfigurer configurer) {
    return Scenario.of(
        "test",
        race -> {
          race.schema(Schema.beside(RaceAssertions.class));
          configurer.configure(race);
        });
  }

  static Exploration assertPasses(Scenario scenario) {
    Exploration exploration = scenario.explore();
    assertThat(exploration.failure()).isEmpty();
    return exploration;
  }

  static Outcome assertFails(Scenario scenario) {
    return scenario.explore().failure().orElseThrow(() -> new AssertionError("No schedule fails"));
  }

  static Outcome assertFailsWith(Verdict expected, Scenario scenario) {
    Outcome outcome = assertFails(scenario);
    assertThat(outcome.verdict()).as("%s", outcome).isEqualTo(expected);
    return outcome;
  }

  /** Asserts that an invariant fails, and that the token reproduces the same timeline. */
  static Outcome assertFindsReplayableFailure(Scenario scenario) {
    Outcome outcome = assertFailsWith(Verdict.CHECK_FAILED, scenario);
    assertThat(scenario.replay(outcome.token())).hasToString(outcome.toString());
    return outcome;
  }

  /** Declares two actors, of which exactly one must return true. */
  static void declareSingleWinner(Race race, Callable<Boolean> attempt) {
    Actor<Boolean> first = race.actor("Ada", attempt);
    Actor<Boolean> second = race.actor("Bo", attempt);
    race.check(db -> assertThat(first.result()).isNotEqualTo(second.result()));
  }

  static int readBalance(Database db, int id) throws SQLException {
    return db.value(Integer.class, "SELECT balance FROM account WHERE id = ?", id);
  }

  /** Two users add 10 and 5 to a balance of 100. */
  static void declareDeposits(Race race, DepositAction deposit) {
    race.actor("user A", () -> deposit.deposit(10));
    race.actor("user B", () -> deposit.deposit(5));
    race.check(
        db -> assertThat(readBalance(db, 1)).withFailMessage("A deposit is lost.").isEqualTo(115));
  }

  interface DepositAction {
    void deposit(int amount) throws Exception;
  }
}
