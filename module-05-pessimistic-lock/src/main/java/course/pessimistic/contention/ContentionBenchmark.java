package course.pessimistic.contention;

import course.pessimistic.ParcelOffice;
import course.pessimistic.people.FormLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import lockstep.support.page.Templates;
import lockstep.support.page.Visitor;

/** Compares optimistic with pessimistic locking as more users edit the same ten people. */
public record ContentionBenchmark(
    List<SimulationResult> optimistic, List<SimulationResult> pessimistic) {
  private static final List<Integer> USER_COUNTS = List.of(2, 4, 8, 16, 32);

  /** Prints the results, and writes the chart to {@code target/contention.svg}. */
  public static void main(String[] args) throws SQLException, IOException {
    ContentionBenchmark benchmark = runSimulations();
    Path chart = Files.createDirectories(Path.of("target")).resolve("contention.svg");
    Files.writeString(chart, benchmark.renderChart());
    System.out.println(benchmark.formatTable());
    System.out.println("The chart is " + chart.toAbsolutePath());
  }

  static ContentionBenchmark runSimulations() throws SQLException {
    List<SimulationResult> optimistic = new ArrayList<>();
    List<SimulationResult> pessimistic = new ArrayList<>();
    for (int userCount : USER_COUNTS) {
      optimistic.add(
          ContentionSimulation.run(
              userCount, (database, clock) -> LockingStrategy.createOptimistic(database)));
      pessimistic.add(
          ContentionSimulation.run(
              userCount,
              (database, clock) ->
                  LockingStrategy.createPessimistic(
                      database, new FormLocks(database, clock, ParcelOffice.LEASE))));
    }
    return new ContentionBenchmark(optimistic, pessimistic);
  }

  String formatTable() {
    StringBuilder table =
        new StringBuilder(
            """
                                Edits          Minutes of a user's hour
            Lock         Users  saved  lost    kept   wasted  locked out
            """);
    optimistic.forEach(result -> table.append(formatRow("optimistic", result)));
    pessimistic.forEach(result -> table.append(formatRow("pessimistic", result)));
    return table.toString();
  }

  String renderChart() {
    return Templates.beside(ParcelOffice.class)
        .part(
            "contention.jte",
            Map.of("benchmark", this, "personCount", ContentionSimulation.PERSON_COUNT))
        .html(new Visitor("", ""));
  }

  private static String formatRow(String strategyName, SimulationResult result) {
    return String.format(
        Locale.ROOT,
        "%-11s %6d %6d %5d %7.1f %8.1f %11.1f%n",
        strategyName,
        result.userCount(),
        result.savedEditCount(),
        result.lostEditCount(),
        result.toMinutesPerHour(result.minutesSaved()),
        result.toMinutesPerHour(result.minutesWasted()),
        result.toMinutesPerHour(result.minutesLockedOut()));
  }
}
