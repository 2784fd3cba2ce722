package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.BankQueries.runAutoCommit;
import static scenarios.BankQueries.runStatement;

import java.sql.Connection;
import javax.sql.DataSource;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import lockstep.race.db.SimulatedPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatedPoolTest {
  static class Scenarios {
    void threeActorsNeedTwoOfThree(Race race) {
      declareNestedQueries(race, 3, 3);
    }

    void twoActorsNeedTwoOfThree(Race race) {
      declareNestedQueries(race, 2, 3);
    }

    void oneActorNeedsTwoOfOne(Race race) {
      declareNestedQueries(race, 1, 1);
    }

    void aPoolOfOneSerializesTransactions(Race race) {
      DataSource pool = SimulatedPool.of(race.dataSource(), 1);
      RaceAssertions.declareDeposits(race, amount -> BankQueries.deposit(pool, amount));
    }

    void aPoolOfOneDoesNotSerializeSeparateStatements(Race race) {
      DataSource pool = SimulatedPool.of(race.dataSource(), 1);
      RaceAssertions.declareSingleWinner(race, new Withdrawals(pool)::checkThenWithdraw);
    }

    private static void declareNestedQueries(Race race, int actorCount, int poolSize) {
      DataSource pool = SimulatedPool.of(race.dataSource(), poolSize);
      for (int index = 0; index < actorCount; index++) {
        race.actor(
            "user " + index,
            () -> {
              try (Connection outer = pool.getConnection()) {
                return runStatement(outer, "SELECT 1") + runAutoCommit(pool, "SELECT 2");
              }
            });
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"threeActorsNeedTwoOfThree", "oneActorNeedsTwoOfOne"})
  void starvationIsFoundAlthoughNoStatementsConflict(String method) {
    Scenario scenario = Scenario.of(Scenarios.class, method);

    Outcome outcome = RaceAssertions.assertFailsWith(Verdict.DEADLOCK, scenario);

    assertThat(outcome.message()).contains("user 0 waits for a pooled connection");
    assertThat(scenario.replay(outcome.token())).hasToString(outcome.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"twoActorsNeedTwoOfThree", "aPoolOfOneSerializesTransactions"})
  void aPoolThatSufficesPasses(String method) {
    RaceAssertions.assertPasses(Scenario.of(Scenarios.class, method));
  }

  @Test
  void actorsInterleaveBetweenTheirConnections() {
    RaceAssertions.assertFindsReplayableFailure(
        Scenario.of(Scenarios.class, "aPoolOfOneDoesNotSerializeSeparateStatements"));
  }
}
