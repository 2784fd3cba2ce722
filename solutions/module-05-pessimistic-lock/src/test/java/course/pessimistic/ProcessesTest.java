package course.pessimistic;

import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Processes;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.RaceTest;

class ProcessesTest {
  @RaceTest
  void concurrentFirstRequestsShareOneMapSession(Race race) throws Exception {
    Processes processes = new Processes(race.dataSource());

    Actor<Long> left = race.actor("Left tab", () -> processes.sitAtTheMap("alice"));
    Actor<Long> right = race.actor("Right tab", () -> processes.sitAtTheMap("alice"));

    race.check(
        db ->
            assertThat(db.column(Long.class, "SELECT id FROM processes"))
                .containsExactly(left.result())
                .containsExactly(right.result()));
  }
}
