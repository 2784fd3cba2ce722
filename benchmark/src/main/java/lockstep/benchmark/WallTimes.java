package lockstep.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Measures wall times in milliseconds. */
final class WallTimes {
  /** An action whose whole duration is measured. */
  interface TimedAction {
    void run() throws IOException, InterruptedException;
  }

  /** An action that returns its own duration, so that it can exclude its setup. */
  interface TimeSampler {
    double takeSample() throws IOException, InterruptedException;
  }

  private WallTimes() {}

  static double measureMillis(TimedAction action) throws IOException, InterruptedException {
    long startNanos = System.nanoTime();
    action.run();
    return (System.nanoTime() - startNanos) / 1e6;
  }

  static double computeMedian(int runCount, TimeSampler sampler)
      throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int run = 0; run < runCount; run++) {
      times.add(sampler.takeSample());
    }
    return computeMedian(times);
  }

  static double computeMedian(Collection<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
