package example.boxoffice;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import lockstep.race.Race;
import lockstep.race.Run;
import lockstep.race.Scenario;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

/** Prints the cost of 5,000 schedules: {@code mvn test -Dtest=ThroughputMeasurement}. */
class ThroughputMeasurement {
  private static final int ROUND_COUNT = 5;
  private static final int SCHEDULES_PER_ROUND = 1_000;
  private static final List<String> SCHEDULES = List.of("AAABBB", "ABABAB", "BAABBA", "BBABAA");

  @SpringBootTest
  static class Sales {
    @Autowired FixedBoxOffice boxOffice;

    void sellTwice(Race race) throws Exception {
      race.setUp(db -> db.execute("INSERT INTO concert VALUES (1, 100), (2, 100)"));
      race.actor("Ada", () -> boxOffice.sell(1, 2));
      race.actor("Bo", () -> boxOffice.sell(2, 3));
      race.check(
          db ->
              assertThat(db.value(Integer.class, "SELECT SUM(free_seats) FROM concert"))
                  .isEqualTo(195));
    }
  }

  @Test
  void printCostOfEachRound() {
    Scenario scenario = Scenario.of(Sales.class, "sellTwice");
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    // Outside JUnit, an application stays started only while a run is open.
    try (Run applicationKeeper = scenario.start()) {
      for (int round = 1; round <= ROUND_COUNT; round++) {
        long startNanos = system.getProcessCpuTime();
        for (int index = 0; index < SCHEDULES_PER_ROUND; index++) {
          assertThat(scenario.play(SCHEDULES.get(index % SCHEDULES.size())).passed()).isTrue();
        }
        double cpuSeconds = (system.getProcessCpuTime() - startNanos) / 1e9;
        System.gc();
        System.out.printf(
            "%d schedules: %.0f per CPU second, %d threads, %d MB of live heap%n",
            round * SCHEDULES_PER_ROUND,
            SCHEDULES_PER_ROUND / cpuSeconds,
            ManagementFactory.getThreadMXBean().getThreadCount(),
            ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
      }
    }
  }
}
