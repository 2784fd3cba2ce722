package course.notes;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.SteppableScenario;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class NoteGatewayTest {
  @Check(step = 1, name = "both additions are kept")
  void bothAppend(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO note VALUES (201, '')"));
    QueryRunner sql = new QueryRunner(race.dataSource());
    race.actor("Ada", () -> NoteGateway.append(sql, "a"));
    race.actor("Ben", () -> NoteGateway.append(sql, "b"));
    race.check(
        db ->
            assertThat(db.value(String.class, "SELECT body FROM note"))
                .withFailMessage("An addition is gone.")
                .hasSize(2));
  }

  @SteppableScenario(name = "a failed call is not thrown")
  void injectedFailure(Race race) {
    race.failEachCall(CallKind.EXECUTE);
    Actor<Integer> ada =
        race.actor("Ada", () -> new QueryRunner(race.dataSource()).update("DELETE FROM note"));
    race.check(db -> assertThat(ada.succeeded()).isTrue());
  }

  @SteppableScenario(name = "the set-up succeeds")
  void invalidSetUp(Race race) throws Exception {
    race.setUp(db -> db.execute("DELETE FROM missing_table"));
  }

  @SteppableScenario(name = "nothing runs")
  void noSteps(Race race) {
    race.actor("Ada", () -> 1);
  }

  @SteppableScenario(name = "both increments are kept")
  void sharedCounter(Race race) {
    Counter counter = new Counter();
    race.actor("Ada", counter::increment);
    race.actor("Ben", counter::increment);
    race.check(db -> assertThat(counter.value).isEqualTo(2));
  }

  static final class Counter {
    int value;

    int increment() {
      return ++value;
    }
  }
}
