package course.pessimistic.contention;

import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.people.Person;
import course.pessimistic.people.PersonMapper;
import course.pessimistic.sql.Transactions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ContentionBenchmarkTest {
  private static ContentionBenchmark benchmark;

  @BeforeAll
  static void runBenchmark() throws SQLException {
    benchmark = ContentionBenchmark.runSimulations();
  }

  @Test
  void lessonChartMatchesSolutionResults() throws Exception {
    Path generatedChart =
        Files.writeString(Path.of("target/contention.svg"), benchmark.renderChart());

    assertThat(Path.of("../../module-05-pessimistic-lock/images/contention.svg"))
        .as("The lesson's chart, which should be a copy of %s", generatedChart.toAbsolutePath())
        .hasSameTextualContentAs(generatedChart);
  }

  @Test
  void optimisticUsersRetypeAndPessimisticUsersWait() {
    assertThat(benchmark.optimistic())
        .allMatch(result -> result.minutesWasted() > 0 && result.minutesLockedOut() == 0);
    assertThat(benchmark.pessimistic())
        .allMatch(result -> result.minutesWasted() == 0 && result.minutesLockedOut() > 0);
  }

  @Test
  void neitherLockLosesAnUpdate() {
    assertThat(benchmark.optimistic())
        .allMatch(result -> result.savedEditCount() > 0 && result.lostEditCount() == 0);
    assertThat(benchmark.pessimistic())
        .allMatch(result -> result.savedEditCount() > 0 && result.lostEditCount() == 0);
  }

  @Test
  void simulationWithoutLockingLosesUpdates() throws SQLException {
    assertThat(
            ContentionSimulation.run(4, (database, clock) -> createNonLockingStrategy(database))
                .lostEditCount())
        .isPositive();
  }

  private static LockingStrategy createNonLockingStrategy(DataSource database) {
    return (personId, processId) -> {
      Person loaded =
          Transactions.call(database, connection -> PersonMapper.find(connection, personId))
              .orElseThrow();
      return () -> {
        Transactions.run(
            database,
            connection -> PersonMapper.update(connection, LockingStrategy.applyEdit(loaded)));
        return true;
      };
    };
  }
}
