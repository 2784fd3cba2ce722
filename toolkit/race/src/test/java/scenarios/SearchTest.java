package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFails;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.createScenario;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lockstep.race.Actor;
import lockstep.race.Exploration;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final String READ = "SELECT balance FROM account WHERE id = 1";

  @ParameterizedTest
  @CsvSource({"3, 1", "1 1, 2", "2 3, 10", "4 4, 70", "1 1 1, 6", "2 2 2, 90", "1 2 3, 60"})
  void independentStepsGiveTheMultinomialNumberOfDistinctSchedules(String lengths, int expected) {
    List<String> schedules = new ArrayList<>();
    Exploration exploration =
        assertPasses(createScenario(race -> declareReaders(race, lengths, schedules)));

    assertThat(exploration.schedules()).isEqualTo(expected);
    assertThat(exploration.leftOut()).isEmpty();
    assertThat(schedules).hasSize(expected).doesNotHaveDuplicates();
  }

  @Test
  void aPartialSearchTriesFewPreemptionsFirstAndReportsWhatItOmitted() {
    List<String> schedules = new ArrayList<>();
    Exploration exploration =
        assertPasses(
            createScenario(
                race -> {
                  race.budget(8, 100);
                  race.allowIncompleteSearch();
                  declareReaders(race, "4 4", schedules);
                }));

    assertThat(schedules.subList(0, 2)).containsExactly("AAAABBBB", "BBBBAAAA");
    assertThat(schedules.subList(2, 8)).allMatch(order -> order.matches("A+B{4}A+|B+A{4}B+"));
    assertThat(exploration.summary())
        .isEqualTo("8 schedules, leaving out those beyond the schedule limit");
  }

  @Test
  void aRetryLoopThatEndsIsExploredInFull() {
    Exploration exploration =
        assertPasses(
            createScenario(
                race ->
                    RaceAssertions.declareDeposits(race, amount -> compareAndSet(race, amount))));

    assertThat(exploration.summary()).isEqualTo("all 6 schedules");
  }

  @Test
  void anActorThatNeverEndsIsReported() {
    Outcome outcome =
        assertFails(createScenario(race -> race.actor("poller", () -> pollUntilEmpty(race))));

    assertThat(outcome.verdict()).isEqualTo(Verdict.ENDLESS);
    assertThat(outcome.toString())
        .contains("poller is still running after 200 statements", "... 168 more ...");
  }

  @Test
  void anUnexpectedExceptionFailsTheRaceAndAnAllowedOneDoesNot() {
    Race.Action broken =
        () -> {
          throw new IllegalStateException("invalid state");
        };
    Outcome outcome = assertFails(createScenario(race -> race.actor("user A", broken)));

    assertThat(outcome.message())
        .isEqualTo("user A failed with IllegalStateException: invalid state");
    assertPasses(
        createScenario(
            race -> {
              Actor<Void> actor = race.actor("user A", broken).mayFailWith(RuntimeException.class);
              race.actor("user B", () -> race.step("starts"));
              race.check(db -> assertThat(actor.failedWith(IllegalStateException.class)).isTrue());
            }));
  }

  @Test
  void aScenarioWithoutActorsFails() {
    assertThat(assertFails(createScenario(race -> {})).message()).contains("1 to 4 actors");
  }

  private static void declareReaders(Race race, String lengths, List<String> schedules) {
    StringBuilder order = new StringBuilder();
    int[] steps = Arrays.stream(lengths.split(" ")).mapToInt(Integer::parseInt).toArray();
    for (int i = 0; i < steps.length; i++) {
      char letter = (char) ('A' + i);
      int count = steps[i];
      race.actor(
          "user " + letter,
          () -> {
            for (int step = 0; step < count; step++) {
              BankQueries.runAutoCommit(race.dataSource(), READ);
              order.append(letter);
            }
          });
    }
    race.check(db -> schedules.add(order.toString()));
  }

  private static void compareAndSet(Race race, int amount) throws Exception {
    int changed = 0;
    while (changed == 0) {
      int seen = BankQueries.runAutoCommit(race.dataSource(), READ);
      String update = "UPDATE account SET balance = %d WHERE id = 1 AND balance = %d";
      changed = BankQueries.runAutoCommit(race.dataSource(), update.formatted(seen + amount, seen));
    }
  }

  private static void pollUntilEmpty(Race race) throws Exception {
    int balance = 1;
    while (balance != 0) {
      balance = BankQueries.runAutoCommit(race.dataSource(), READ);
    }
  }
}
