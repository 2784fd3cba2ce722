package lockstep.benchmark;

import java.time.Duration;
import java.util.List;
import lockstep.race.Exploration;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import workload.ExplorerWorkloads;

/** Measures the race explorer in this JVM, with the unreduced search as the baseline. */
final class ExplorerBenchmark {
  private static final int SAMPLE_SCHEDULES = 2_000;

  /** Actors that each execute {@code statementCount} statements, none of which waits. */
  private record Workload(String name, int actorCount, int statementCount) {
    /** Returns the number of interleavings, which is a multinomial coefficient. */
    long countSchedules() {
      long count = 1;
      for (int step = 0; step < actorCount * statementCount; step++) {
        count = count * (step + 1) / (step % statementCount + 1);
      }
      return count;
    }
  }

  private record Measurement(int scheduleCount, double cpuSeconds) {
    double getSchedulesPerSecond() {
      return scheduleCount / cpuSeconds;
    }
  }

  private ExplorerBenchmark() {}

  /** Unless {@code isExhaustive}, a long search stops early and its time is extrapolated. */
  static void compareWithUnreducedSearch(boolean isExhaustive) {
    int maxSchedules = isExhaustive ? Integer.MAX_VALUE : SAMPLE_SCHEDULES;
    // The first search warms up the JVM.
    measureSearch("updateOneRow2x8", /* isUnreduced= */ false, SAMPLE_SCHEDULES);
    Measurement conflicting =
        measureSearch("updateOneRow2x8", /* isUnreduced= */ false, maxSchedules);
    System.out.printf(
        "updateOneRow2x8: %,d schedules, %.0f per CPU s%n",
        conflicting.scheduleCount, conflicting.getSchedulesPerSecond());
    for (Workload workload :
        List.of(new Workload("contended2x8", 2, 8), new Workload("contended3x4", 3, 4))) {
      Measurement unreduced = measureSearch(workload.name, /* isUnreduced= */ true, maxSchedules);
      Measurement reduced =
          measureSearch(workload.name, /* isUnreduced= */ false, Integer.MAX_VALUE);
      double unreducedSeconds = workload.countSchedules() / unreduced.getSchedulesPerSecond();
      System.out.printf(
          "%s: %,d schedules in %.2f CPU s; unreduced: %,d in %.1f CPU s (%,d executed); %.0fx%n",
          workload.name,
          reduced.scheduleCount,
          reduced.cpuSeconds,
          workload.countSchedules(),
          unreducedSeconds,
          unreduced.scheduleCount,
          unreducedSeconds / reduced.cpuSeconds);
    }
  }

  private static Measurement measureSearch(String workload, boolean isUnreduced, int maxSchedules) {
    System.setProperty(ExplorerWorkloads.UNREDUCED_PROPERTY, Boolean.toString(isUnreduced));
    Duration start = getProcessCpuTime();
    Exploration exploration =
        Scenario.of(ExplorerWorkloads.class, workload).withMaxSchedules(maxSchedules).explore();
    Duration used = getProcessCpuTime().minus(start);
    boolean isAtLimit = exploration.schedules() >= maxSchedules;
    if (exploration
        .failure()
        .filter(failure -> !isAtLimit || failure.verdict() != Verdict.INCOMPLETE)
        .isPresent()) {
      throw new IllegalStateException(workload + " failed:\n" + exploration.failure().get());
    }
    return new Measurement(exploration.schedules(), used.toNanos() / 1e9);
  }

  private static Duration getProcessCpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
