package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static scenarios.RaceAssertions.assertFails;

import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Run;
import lockstep.race.Run.Position;
import lockstep.race.Run.Status;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private final Scenario lostUpdate = Scenario.of(TimelineTest.class, "deposits");

  void deposits(Race race) {
    RaceAssertions.declareDeposits(race, amount -> BankQueries.deposit(race.dataSource(), amount));
  }

  @Test
  void aFailureShowsTheShortestFailingScheduleWithValuesAndSourceLines() {
    assertThat(assertFails(lostUpdate).toString().replaceAll(":\\d\\d", ":nn"))
        .isEqualTo(
            """
                 user A                               user B
              1  SELECT balance FROM account
                   WHERE id = 1
                   -> 100         BankQueries.java:nn
              2                                       SELECT balance FROM account
                                                        WHERE id = 1
                                                        -> 100         BankQueries.java:nn
              3                                       UPDATE account SET balance = 105
                                                        WHERE id = 1
                                                        -> 1 row       BankQueries.java:nn
              4                                       COMMIT           BankQueries.java:nn
              5  UPDATE account SET balance = 110
                   WHERE id = 1
                   -> 1 row       BankQueries.java:nn
              6  COMMIT           BankQueries.java:nn

            A deposit is lost.
            Replay: deposits:ABBBAA""");
  }

  @Test
  void aTokenReplaysItsSchedule() {
    Outcome outcome = assertFails(lostUpdate);

    assertThat(lostUpdate.replay(outcome.token())).hasToString(outcome.toString());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lostUpdate.replay("ABAB"))
        .withMessageContaining("is not a replay token");
  }

  @Test
  void aRunCanBeSteppedByHand() throws Exception {
    try (Run run = lostUpdate.start()) {
      run.play("ab ab");

      assertThat(run.positions())
          .containsExactly(
              new Position("user A", Status.READY, "COMMIT"),
              new Position("user B", Status.WAITING, "waits for user A"));
      assertThat(RaceAssertions.readBalance(run.database(), 1)).isEqualTo(100);

      run.step(0);

      assertThat(RaceAssertions.readBalance(run.database(), 1)).isEqualTo(110);
      assertThat(run.finish().order()).isEqualTo("ABABAB");
    }
  }

  @Test
  void aScheduleThatCannotBeFollowedSaysWhy() {
    assertThat(lostUpdate.play("ABABB").message())
        .isEqualTo("Letter 5 of the schedule selects user B, who waits for user A.");
    assertThat(lostUpdate.play("AAAA").message())
        .isEqualTo("Letter 4 of the schedule selects user A, who has already finished.");
    assertThat(lostUpdate.play("C").verdict()).isEqualTo(Verdict.IMPOSSIBLE_ORDER);
  }

  @Test
  void textStaysTextInAMermaidDiagram() {
    Scenario scenario =
        RaceAssertions.createScenario(
            race ->
                race.actor(
                    "a;b", () -> BankQueries.runAutoCommit(race.dataSource(), "SELECT 1 -- <b>#")));

    assertThat(scenario.play("").timeline().toMermaid())
        .isEqualTo(
            """
            sequenceDiagram
                participant a0 as a#59;b
                participant db as database
                a0->>db: SELECT 1 -- #60;b#62;#35;
                db-->>a0: 1
                Note over a0: returns 1
            """);
  }
}
