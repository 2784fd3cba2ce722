package lockstep.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Measures commands that run once and exit. */
record CommandBenchmark(TemporaryCheckout checkout) {
  private static final int RUN_COUNT = 11;

  void measureStartup() throws IOException, InterruptedException {
    SpeedupTable table = new SpeedupTable("startup vs mvn -version");
    for (String command : List.of("list", "hint 3.1", "--help")) {
      List<Double> lockstepMillis = new ArrayList<>();
      List<Double> mavenMillis = new ArrayList<>();
      for (int run = 0; run < RUN_COUNT; run++) {
        lockstepMillis.add(measureLockstep(command.split(" ", -1)));
        mavenMillis.add(checkout.measureCommand(0, "mvn", "-version"));
      }
      table.addRow(
          command, WallTimes.computeMedian(lockstepMillis), WallTimes.computeMedian(mavenMillis));
    }
    table.printSummary();
  }

  /** Measures the commands that have no baseline. */
  void measureOtherCommands() throws IOException, InterruptedException {
    measureLockstep("reset", "01,02,03,04,05");
    String handoutDirectory = checkout.tempDirectory.resolve("handout").toString();
    for (List<String> command :
        List.of(
            List.of("anomalies"),
            List.of("handout", "03", "--out", handoutDirectory),
            List.of("verify", "3.1"),
            List.of("verify"))) {
      System.out.printf(
          "%-12s %6.1f s%n",
          String.join(" ", command.subList(0, Math.min(2, command.size()))),
          measureLockstep(command.toArray(String[]::new)) / 1000);
    }
  }

  private double measureLockstep(String... arguments) throws IOException, InterruptedException {
    return checkout.measureCommand(
        0, Stream.concat(Stream.of("./lockstep"), Stream.of(arguments)).toArray(String[]::new));
  }
}
