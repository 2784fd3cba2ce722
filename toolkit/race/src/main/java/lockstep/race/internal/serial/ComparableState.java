package lockstep.race.internal.serial;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A final state in which generated keys, times and UUIDs no longer depend on the execution. */
final class ComparableState {
  private static final int MAX_REFERENCE_DEPTH = 4;

  private final FinalState state;
  private final ComparisonRules rules;
  private final Map<String, TableDescription> tablesByName = new HashMap<>();
  private final Map<String, Map<String, Map<String, PlainValue>>> newRowsByTable = new HashMap<>();
  private final List<String> rows = new ArrayList<>();

  ComparableState(FinalState state, ComparisonRules rules) {
    this.state = state;
    this.rules = rules;
    state.rowsByTable().keySet().forEach(this::indexNewRows);
    state
        .rowsByTable()
        .forEach((table, all) -> all.forEach(row -> rows.add(formatRow(table, row, 0))));
    Collections.sort(rows);
  }

  /** Returns each row as sorted text, followed by the results that are not null. */
  List<String> formatParts(List<String> actorNames) {
    List<String> parts = new ArrayList<>(rows);
    state
        .resultsByActor()
        .forEach(
            (actor, result) ->
                parts.add(
                    actorNames.get(actor)
                        + " returns "
                        + result.stream().map(PlainValue::text).collect(Collectors.joining(" "))));
    return parts;
  }

  boolean matches(ComparableState other) {
    return rows.equals(other.rows)
        && state.resultsByActor().keySet().equals(other.state.resultsByActor().keySet())
        && state.resultsByActor().keySet().stream().allMatch(actor -> hasSameResult(actor, other));
  }

  private boolean hasSameResult(int actor, ComparableState other) {
    List<PlainValue> first = state.resultsByActor().getOrDefault(actor, List.of());
    List<PlainValue> second = other.state.resultsByActor().getOrDefault(actor, List.of());
    return first.size() == second.size()
        && IntStream.range(0, first.size())
            .allMatch(
                index -> {
                  PlainValue left = first.get(index);
                  PlainValue right = second.get(index);
                  return left.equals(right)
                      || (rules.varyingResults().contains(actor)
                          && left.isClockOrRandom()
                          && right.isClockOrRandom())
                      || !Collections.disjoint(findRowsWithKey(left), other.findRowsWithKey(right));
                });
  }

  /** A row that has a duplicate is left out, because the value could then be a count. */
  private List<String> findRowsWithKey(PlainValue key) {
    return tablesByName.values().stream()
        .flatMap(table -> findNewRow(table.name(), key, 0).stream())
        .filter(row -> Collections.frequency(rows, row) == 1)
        .toList();
  }

  private void indexNewRows(TableDescription table) {
    tablesByName.put(table.name(), table);
    String key = table.generatedKey();
    if (key != null) {
      Map<String, Map<String, PlainValue>> newRows = new HashMap<>();
      for (Map<String, PlainValue> row : state.rowsByTable().getOrDefault(table, List.of())) {
        newRows.put(Objects.requireNonNull(row.get(key)).text(), row);
      }
      for (Map<String, PlainValue> row :
          rules.initialState().rowsByTable().getOrDefault(table, List.of())) {
        PlainValue initialKey = Objects.requireNonNull(row.get(key));
        // A set-up can create other UUIDs in each execution.
        if (!initialKey.isClockOrRandom()) {
          newRows.remove(initialKey.text());
        }
      }
      newRowsByTable.put(table.name(), newRows);
    }
  }

  private Optional<String> findNewRow(@Nullable String tableName, PlainValue key, int depth) {
    Map<String, PlainValue> row = newRowsByTable.getOrDefault(tableName, Map.of()).get(key.text());
    return Optional.ofNullable(row)
        .map(
            found ->
                depth == MAX_REFERENCE_DEPTH
                    ? "<generated>"
                    : formatRow(Objects.requireNonNull(tablesByName.get(tableName)), found, depth));
  }

  private String formatRow(TableDescription table, Map<String, PlainValue> row, int depth) {
    StringJoiner text = new StringJoiner(", ", table.name() + " (", ")");
    row.forEach(
        (column, value) -> {
          if (!rules.ignoredColumns().contains(table.name() + "." + column)) {
            text.add(column + "=" + formatCell(table, column, value, depth));
          }
        });
    return text.toString();
  }

  private String formatCell(TableDescription table, String column, PlainValue value, int depth) {
    if (column.equals(table.generatedKey())
        && newRowsByTable.getOrDefault(table.name(), Map.of()).containsKey(value.text())) {
      return "<generated>";
    }
    boolean varies =
        value.isClockOrRandom() && rules.varyingColumns().contains(table.name() + "." + column);
    return findNewRow(table.parentsByColumn().get(column), value, depth + 1)
        .orElse(varies ? "<varies>" : value.text());
  }
}
