package lockstep.checks.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.RaceSample.TableState;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.Schema;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;
import org.junit.jupiter.api.Test;

class ScheduleSamplerTest {
  private static final QueryRunner SQL = new QueryRunner();
  private static final String SELECT = "SELECT total FROM counter";

  private interface ActorCode {
    void run(Race race, Connection connection) throws SQLException;
  }

  @Test
  void recordsInitialStateAndFinalRowsOfEachSchedule() throws SQLException {
    RaceSample sample = sampleRace((race, connection) -> increment(connection));

    assertThat(sample.tables())
        .containsExactly(
            new TableState(
                "counter",
                List.of("id", "total"),
                List.of("primary key (id)"),
                List.of(List.of("1", "10"))));
    assertThat(sample.schedules())
        .hasSizeGreaterThan(3)
        .allSatisfy(
            schedule -> {
              boolean isSerial = List.of("AABB", "BBAA").contains(schedule.order());
              assertThat(schedule.reproducible()).isTrue();
              assertThat(schedule.verdict() == Verdict.PASSED).isEqualTo(isSerial);
              assertThat(schedule.finalRows())
                  .containsEntry("counter", List.of(List.of("1", isSerial ? "12" : "11")));
            });
  }

  @Test
  void replaysFailingTransactionsAtEachIsolationLevel() throws SQLException {
    RaceSample sample =
        sampleRace(
            (race, connection) -> {
              connection.setAutoCommit(false);
              increment(connection);
              connection.commit();
            });

    ScheduleSample failing =
        sample.schedules().stream()
            .filter(s -> !s.timelinesByLevel().isEmpty())
            .findFirst()
            .orElseThrow();
    SqlTimeline timeline = new SqlTimeline(failing.timeline());
    assertThat(IsolationLevel.values())
        .filteredOn(level -> !timeline.hasSameResults(failing.timelinesByLevel().get(level)))
        .contains(IsolationLevel.REPEATABLE_READ, IsolationLevel.SERIALIZABLE)
        .doesNotContain(IsolationLevel.READ_COMMITTED);
  }

  @Test
  void timelineThatOmitsAWriteIsNotReproducible() throws SQLException {
    RaceSample sample =
        sampleRace(
            (race, connection) -> {
              race.step("increments the total");
              new QueryRunner(race.getUnscheduledDataSource())
                  .update("UPDATE counter SET total = total + 1");
              SQL.query(connection, SELECT, new ScalarHandler<Integer>());
            });

    assertThat(sample.schedules())
        .isNotEmpty()
        .allMatch(schedule -> !schedule.reproducible() && schedule.finalRows().isEmpty());
  }

  @Test
  void raceWithRandomValuesOrTheCurrentDateHasNoSample() throws SQLException {
    String update = "UPDATE counter SET total = LENGTH(?)";

    assertThat(
            sampleRace(
                (race, connection) -> SQL.update(connection, update, UUID.randomUUID().toString())))
        .isEqualTo(RaceSample.EMPTY);
    assertThat(
            sampleRace(
                (race, connection) ->
                    SQL.update(connection, update, LocalDate.now(ZoneOffset.UTC).toString())))
        .isEqualTo(RaceSample.EMPTY);
  }

  private static void increment(Connection connection) throws SQLException {
    int total = SQL.query(connection, SELECT, new ScalarHandler<Integer>());
    SQL.update(connection, "UPDATE counter SET total = ?", total + 1);
  }

  private static RaceSample sampleRace(ActorCode code) throws SQLException {
    Scenario scenario =
        Scenario.of(
            "counter",
            race -> {
              race.schema(new Schema("CREATE TABLE counter (id INT PRIMARY KEY, total INT)"));
              race.setUp(db -> db.execute("INSERT INTO counter VALUES (1, 10)"));
              for (String name : List.of("Alice", "Bob")) {
                race.actor(
                    name,
                    () -> {
                      try (Connection connection = race.dataSource().getConnection()) {
                        code.run(race, connection);
                      }
                    });
              }
              race.check(db -> assertThat(db.value(Integer.class, SELECT)).isEqualTo(12));
            });
    return ScheduleSampler.sample(scenario.withEngine(DatabaseEngine.H2), "");
  }
}
