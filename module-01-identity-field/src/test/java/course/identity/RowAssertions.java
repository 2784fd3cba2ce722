package course.identity;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Compares the stored rows of a table with the expected rows. */
final class RowAssertions {
  private RowAssertions() {}

  /** Fails with {@code message} and the differing rows. Neither list may contain duplicates. */
  static void assertSameRows(String message, List<?> stored, List<?> expected) {
    String differences =
        formatDifference("unexpected:", stored, expected)
            + formatDifference("missing:", expected, stored);
    if (!differences.isEmpty()) {
      throw new AssertionError("\n" + message + "\n" + differences);
    }
  }

  private static String formatDifference(String label, List<?> rows, List<?> excludedRows) {
    return rows.stream()
        .filter(row -> !excludedRows.contains(row))
        .map(row -> "\n  %-11s %s".formatted(label, row))
        .collect(joining());
  }
}
