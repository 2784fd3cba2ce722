package lockstep.cli.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import lockstep.cli.format.AnomalyFormatter;
import lockstep.io.LockstepException;
import lockstep.race.anomaly.Anomaly;
import lockstep.race.anomaly.Anomaly.AnomalyResult;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.DatabaseEngine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "anomalies",
    description = {
      "Show which isolation levels allow which anomalies.",
      "Each cell of the table is the result of running every schedule of two transactions."
    })
final class AnomaliesCommand extends CourseCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ANOMALY",
      description = "Show only this anomaly, such as P4 or write-skew.")
  private @Nullable String anomaly;

  @Parameters(
      index = "1..*",
      paramLabel = "LEVEL",
      description = "Show the timeline at this isolation level, such as read-committed.")
  private List<String> levelWords = new ArrayList<>();

  @Option(names = "--json", description = "Print the cells as JSON.")
  private boolean json;

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Override
  public Integer call() throws IOException {
    List<Anomaly> rows =
        anomaly == null ? List.of(Anomaly.values()) : List.of(parseAnomaly(anomaly));
    List<IsolationLevel> columns =
        levelWords.isEmpty()
            ? List.of(IsolationLevel.values())
            : List.of(parseIsolation(String.join(" ", levelWords)));
    DatabaseEngine engine = database.connectEngine();
    List<AnomalyResult> results =
        rows.stream()
            .flatMap(row -> columns.stream().map(level -> row.explore(level, engine)))
            .toList();
    if (json) {
      printJson(toJson(results));
    } else if (levelWords.isEmpty()) {
      print(AnomalyFormatter.formatTable(engine.getProductName(), results));
    } else {
      print(AnomalyFormatter.formatCell(engine.getProductName(), results.getFirst()));
    }
    return EXIT_OK;
  }

  private static Anomaly parseAnomaly(String argument) {
    return findByName(
        argument,
        "anomaly",
        Anomaly.values(),
        candidate -> List.of(candidate.getCode(), candidate.getDisplayName()));
  }

  private static IsolationLevel parseIsolation(String argument) {
    return findByName(
        argument,
        "isolation level",
        IsolationLevel.values(),
        candidate -> List.of(candidate.getSqlName()));
  }

  private static <T> T findByName(
      String argument, String kind, T[] candidates, Function<T, List<String>> names) {
    return Arrays.stream(candidates)
        .filter(
            candidate ->
                names.apply(candidate).stream()
                    .anyMatch(name -> normalizeName(name).equals(normalizeName(argument))))
        .findFirst()
        .orElseThrow(
            () ->
                new LockstepException(
                    "Unknown %s '%s'. Valid values: %s."
                        .formatted(
                            kind,
                            argument,
                            Arrays.stream(candidates)
                                .map(candidate -> names.apply(candidate).getFirst())
                                .collect(Collectors.joining(", ")))));
  }

  private static String normalizeName(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }

  private static ArrayNode toJson(List<AnomalyResult> results) {
    ArrayNode cells = JsonNodeFactory.instance.arrayNode();
    for (AnomalyResult result : results) {
      cells
          .addObject()
          .put("isolation", result.isolation().name())
          .put("anomaly", result.anomaly().getCode())
          .put("occurs", result.occurs());
    }
    return cells;
  }
}
