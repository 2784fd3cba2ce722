package lockstep.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Compares Lockstep's times with a baseline's times. Each row is printed when it is added. */
final class SpeedupTable {
  private final String title;
  private final List<Double> speedups = new ArrayList<>();
  private final List<Double> lockstepTimes = new ArrayList<>();
  private final List<Double> baselineTimes = new ArrayList<>();

  SpeedupTable(String title) {
    this.title = title;
  }

  void addRow(String label, double millis, double baselineMillis) {
    speedups.add(baselineMillis / millis);
    lockstepTimes.add(millis);
    baselineTimes.add(baselineMillis);
    System.out.printf(
        "%-28s %-44s %6.0f ms vs %6.0f ms %6.1fx%n",
        title, label, millis, baselineMillis, speedups.getLast());
  }

  void printSummary() {
    System.out.printf(
        "== %s: median %.1fx (%.0f ms vs %.0f ms), minimum %.1fx, %d samples%n%n",
        title,
        WallTimes.computeMedian(speedups),
        WallTimes.computeMedian(lockstepTimes),
        WallTimes.computeMedian(baselineTimes),
        Collections.min(speedups),
        speedups.size());
  }
}
