package lockstep.race.internal.serial;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The final states of a scenario when its actors run one after the other, in each order. */
public final class SerialOutcomes {
  /** Runs only the given actors, in that order. Returns empty unless all of them succeed. */
  @FunctionalInterface
  public interface SerialRunner {
    Optional<FinalState> runInOrder(List<Integer> actors);
  }

  private static final int MAX_FORMATTED_ORDERS = 6;
  private static final int MAX_FORMATTED_PARTS = 4;

  private final Map<List<Integer>, ComparableState> statesByOrder = new LinkedHashMap<>();
  private @Nullable List<TableDescription> tables;
  private @Nullable ComparisonRules rules;
  private @Nullable String problem;
  private boolean isComputed;

  public boolean isComputed() {
    return isComputed;
  }

  /** Reads the final state of an execution. {@code results} has each actor that succeeded. */
  public FinalState readState(Connection owner, Map<Integer, @Nullable Object> results)
      throws SQLException {
    if (tables == null) {
      tables = TableDescription.readAll(owner);
    }
    return FinalState.read(owner, tables, results);
  }

  /** Runs each order of each subset of the actors twice, to find the values that vary. */
  public void compute(List<String> actorNames, Set<String> ignoredColumns, SerialRunner runner) {
    isComputed = true;
    Map<List<Integer>, FinalState> states = new LinkedHashMap<>();
    Map<List<Integer>, FinalState> repeats = new HashMap<>();
    List<List<Integer>> orders = listOrders(actorNames.size());
    orders.forEach(order -> runner.runInOrder(order).ifPresent(state -> states.put(order, state)));
    states.forEach((order, state) -> repeats.put(order, runner.runInOrder(order).orElse(state)));
    FinalState initialState = states.get(List.<Integer>of());
    if (initialState == null) {
      return;
    }
    ComparisonRules found =
        new ComparisonRules(initialState, ignoredColumns, new HashSet<>(), new HashSet<>());
    states.forEach((order, state) -> addVarying(state, repeats.getOrDefault(order, state), found));
    states.forEach(
        (order, state) -> {
          ComparableState first = new ComparableState(state, found);
          ComparableState second = new ComparableState(repeats.getOrDefault(order, state), found);
          statesByOrder.put(order, first);
          if (!first.matches(second)) {
            problem =
                "The same serial order gave two outcomes, so there is nothing to compare with. Make the code deterministic, or name the column that varies, as in race.checkSerializable(\"orders.code\").\n"
                    + formatDifferences(Map.of("at first", first, "later", second), actorNames);
          }
        });
    rules = found;
  }

  /** Returns why no serial order of the actors that succeeded gives {@code state}. */
  public Optional<String> findMismatch(FinalState state, List<String> actorNames) {
    if (rules == null || problem != null) {
      throw new AssertionError(
          Objects.requireNonNullElse(problem, "The set-up failed when it was repeated."));
    }
    ComparableState actual = new ComparableState(state, rules);
    Set<Integer> succeeded = state.resultsByActor().keySet();
    Map<String, ComparableState> candidates = new LinkedHashMap<>(Map.of("this schedule", actual));
    for (Map.Entry<List<Integer>, ComparableState> serial : statesByOrder.entrySet()) {
      if (Set.copyOf(serial.getKey()).equals(succeeded)) {
        if (actual.matches(serial.getValue())) {
          return Optional.empty();
        }
        if (candidates.size() <= MAX_FORMATTED_ORDERS) {
          candidates.put(formatOrder(serial.getKey(), actorNames), serial.getValue());
        }
      }
    }
    String names = String.join(" and ", succeeded.stream().map(actorNames::get).toList());
    if (candidates.size() == 1) {
      return Optional.of(names + " succeeded, which no serial order of only these actors allows.");
    }
    return Optional.of(
        (succeeded.size() == actorNames.size()
                ? "No serial order of " + names + " gives this outcome.\n"
                : "The actors that failed must leave no effect, and the others must act as in a serial order.\n")
            + formatDifferences(candidates, actorNames));
  }

  private static List<List<Integer>> listOrders(int actorCount) {
    List<List<Integer>> orders = new ArrayList<>(List.of(List.of()));
    for (int index = 0; index < orders.size(); index++) {
      List<Integer> prefix = orders.get(index);
      IntStream.range(0, actorCount)
          .filter(actor -> !prefix.contains(actor))
          .forEach(actor -> orders.add(Stream.concat(prefix.stream(), Stream.of(actor)).toList()));
    }
    return orders;
  }

  private static void addVarying(FinalState first, FinalState second, ComparisonRules rules) {
    first
        .rowsByTable()
        .forEach(
            (table, rows) -> {
              List<Map<String, PlainValue>> repeated =
                  second.rowsByTable().getOrDefault(table, rows);
              for (String column : rows.isEmpty() ? Set.<String>of() : rows.getFirst().keySet()) {
                if (!readColumn(rows, column).equals(readColumn(repeated, column))) {
                  rules.varyingColumns().add(table.name() + "." + column);
                }
              }
            });
    first.resultsByActor().entrySet().stream()
        .filter(result -> !result.getValue().equals(second.resultsByActor().get(result.getKey())))
        .forEach(result -> rules.varyingResults().add(result.getKey()));
  }

  private static Set<PlainValue> readColumn(List<Map<String, PlainValue>> rows, String column) {
    return rows.stream().map(row -> row.get(column)).collect(Collectors.toSet());
  }

  private static String formatOrder(List<Integer> order, List<String> actorNames) {
    String names = String.join(", then ", order.stream().map(actorNames::get).toList());
    return order.isEmpty() ? "no actor" : order.size() == 1 ? "only " + names : names;
  }

  /** Shows for each state the rows and results that not all states have. */
  private static String formatDifferences(
      Map<String, ComparableState> statesByLabel, List<String> actorNames) {
    List<List<String>> allParts =
        statesByLabel.values().stream().map(state -> state.formatParts(actorNames)).toList();
    Set<String> differing =
        allParts.stream()
            .flatMap(List::stream)
            .distinct()
            .filter(
                part ->
                    allParts.stream()
                            .map(parts -> Collections.frequency(parts, part))
                            .distinct()
                            .count()
                        > 1)
            .collect(Collectors.toSet());
    List<String> lines = new ArrayList<>();
    statesByLabel.forEach(
        (label, state) -> {
          List<String> parts =
              state.formatParts(actorNames).stream().filter(differing::contains).toList();
          lines.add("  " + label + ":");
          parts.stream().limit(MAX_FORMATTED_PARTS).forEach(part -> lines.add("    " + part));
          if (parts.isEmpty()) {
            lines.add("    no such row");
          } else if (parts.size() > MAX_FORMATTED_PARTS) {
            lines.add("    and " + (parts.size() - MAX_FORMATTED_PARTS) + " more");
          }
        });
    return String.join("\n", lines);
  }
}
