package lockstep.stage.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table's rows, with their changes since an earlier snapshot.
 *
 * @param truncated whether the table has more rows than {@code rows} contains
 */
public record TableDiff(String name, List<String> columns, List<Row> rows, boolean truncated) {

  /** How a row changed. The symbol conveys this without relying on colour. */
  public enum ChangeKind {
    NONE(""),
    ADDED("+"),
    CHANGED("✎"),
    REMOVED("−");

    private final String symbol;

    ChangeKind(String symbol) {
      this.symbol = symbol;
    }

    public String getSymbol() {
      return symbol;
    }
  }

  /** One row. A removed row has its values from the earlier snapshot. */
  public record Row(ChangeKind change, List<Cell> cells) {}

  /** A cell's value, and its previous value if it changed. */
  public record Cell(String value, Optional<String> previousValue) {
    private static final Pattern TIMESTAMP_PATTERN =
        Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:.*");
    private static final int MAX_UNWRAPPED_LENGTH = 14;

    /**
     * Returns the CSS class that controls wrapping: {@code timestamp}, {@code long} or {@code
     * short}.
     */
    public String getCssClass() {
      if (TIMESTAMP_PATTERN.matcher(value).matches()) {
        return "timestamp";
      }
      int length = Math.max(value.length(), previousValue.orElse("").length());
      return length > MAX_UNWRAPPED_LENGTH ? "long" : "short";
    }
  }

  /** Returns a diff against {@code previous} for each table in {@code current}. */
  static List<TableDiff> computeDiff(DatabaseSnapshot previous, DatabaseSnapshot current) {
    return current.tables().stream()
        .map(
            table ->
                computeDiff(
                    previous.tables().stream()
                        .filter(candidate -> candidate.name().equals(table.name()))
                        .findFirst()
                        .orElse(table),
                    table))
        .toList();
  }

  public boolean hasChanges() {
    return rows.stream().anyMatch(row -> row.change() != ChangeKind.NONE);
  }

  private static TableDiff computeDiff(
      DatabaseSnapshot.TableSnapshot previous, DatabaseSnapshot.TableSnapshot current) {
    List<Row> rows = new ArrayList<>();
    current
        .rows()
        .forEach(
            (key, values) -> {
              List<String> previousValues = previous.rows().get(key);
              if (previousValues == null) {
                rows.add(createRow(ChangeKind.ADDED, values, values));
              } else {
                rows.add(
                    createRow(
                        previousValues.equals(values) ? ChangeKind.NONE : ChangeKind.CHANGED,
                        previousValues,
                        values));
              }
            });
    previous
        .rows()
        .forEach(
            (key, values) -> {
              if (!current.rows().containsKey(key)) {
                rows.add(createRow(ChangeKind.REMOVED, values, values));
              }
            });
    return new TableDiff(current.name(), current.columns(), rows, current.truncated());
  }

  private static Row createRow(ChangeKind change, List<String> previous, List<String> current) {
    return new Row(
        change,
        IntStream.range(0, current.size())
            .mapToObj(
                i ->
                    new Cell(
                        current.get(i),
                        Optional.of(previous.get(i))
                            .filter(previousValue -> !previousValue.equals(current.get(i)))))
            .toList());
  }
}
