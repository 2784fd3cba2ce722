package lockstep.grader.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lockstep.io.LockstepException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A CSV file with a header row, which need not be the first row. {@link #replaceCells} changes
 * single cells and preserves all other bytes.
 *
 * @param rows the non-blank rows after the header
 */
public record CsvDocument(
    Path file, DecodedText decoded, char separator, Row header, List<Row> rows) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int MAX_MEGABYTES = 50;

  /**
   * A CSV record.
   *
   * @param number the 1-based row number, as a spreadsheet displays it
   * @param startOffset the index of the row's first character in the file's text
   */
  public record Row(long number, int startOffset, List<String> cells) {
    /**
     * Returns the stripped cell text, or an empty string if {@code columnIndex} is out of range.
     */
    public String getCell(int columnIndex) {
      return columnIndex >= 0 && columnIndex < cells.size()
          ? cells.get(columnIndex).replace('\u00a0', ' ').strip()
          : "";
    }

    public boolean isBlank() {
      return cells.stream().allMatch(String::isBlank);
    }
  }

  /**
   * Parses {@code file} with the first separator that yields a header row.
   *
   * @param isExpectedHeader must accept one normalized cell of the header row
   * @return empty if no separator yields such a row
   * @throws LockstepException if the file is too large, is not text, or has an unclosed quote
   */
  public static Optional<CsvDocument> read(Path file, Predicate<String> isExpectedHeader)
      throws IOException {
    if (Files.size(file) > (long) MAX_MEGABYTES << 20) {
      throw new LockstepException(file + " is larger than " + MAX_MEGABYTES + " MB.");
    }
    byte[] bytes = Files.readAllBytes(file);
    DecodedText decoded = DecodedText.of(bytes);
    if (decoded.text().startsWith("PK\3\4")
        || !Arrays.equals(decoded.text().getBytes(decoded.charset()), bytes)) {
      throw new LockstepException(file + " is not text in a known encoding. Save it as CSV UTF-8.");
    }
    for (char separator : SEPARATORS) {
      List<Row> rows = new ArrayList<>();
      Optional<String> parseError = parseRows(decoded.text(), separator, rows);
      for (int i = 0; i < rows.size(); i++) {
        List<String> cells = rows.get(i).cells();
        if (cells.stream().filter(cell -> !cell.isBlank()).count() > 1
            && cells.stream().map(CsvDocument::normalizeHeader).anyMatch(isExpectedHeader)) {
          if (parseError.isPresent()) {
            throw new LockstepException(file + " has an unclosed quote: " + parseError.get());
          }
          List<Row> dataRows = rows.stream().skip(i + 1L).filter(row -> !row.isBlank()).toList();
          return Optional.of(new CsvDocument(file, decoded, separator, rows.get(i), dataRows));
        }
      }
    }
    return Optional.empty();
  }

  /** Converts {@code headerCell} to lower case with single spaces between words, for comparison. */
  public static String normalizeHeader(String headerCell) {
    return Normalizer.normalize(headerCell, Normalizer.Form.NFKC)
        .replaceAll("[\\s\\h_]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /** Returns the indexes of the columns whose normalized header matches the predicate. */
  public List<Integer> findColumns(Predicate<String> isRequestedHeader) {
    List<Integer> columns = new ArrayList<>();
    for (int i = 0; i < header.cells().size(); i++) {
      if (isRequestedHeader.test(normalizeHeader(header.getCell(i)))) {
        columns.add(i);
      }
    }
    return columns;
  }

  /** Returns the index of the first column with one of {@code headerNames}, or -1. */
  public int findColumn(String... headerNames) {
    return findColumns(List.of(headerNames)::contains).stream().findFirst().orElse(-1);
  }

  /** Returns whether {@code row} repeats the header, as it does in concatenated files. */
  public boolean isRepeatedHeader(Row row) {
    return IntStream.range(0, header.cells().size())
        .allMatch(
            index ->
                normalizeHeader(row.getCell(index)).equals(normalizeHeader(header.getCell(index))));
  }

  /** Rejects a row in which an unquoted separator has shifted the cells. */
  public void requireNoExtraCells(Row row) {
    if (row.cells().stream().skip(header.cells().size()).anyMatch(cell -> !cell.isBlank())) {
      throw createError(
          row,
          "the row has more cells than the header row. Quote each cell that contains '"
              + separator
              + "'");
    }
  }

  public LockstepException createError(Row row, String problem) {
    return new LockstepException(file + ", row " + row.number() + ": " + problem + ".");
  }

  /**
   * Returns the file's bytes with {@code values} written to one column. Values must not contain
   * quotes.
   */
  public byte[] replaceCells(int columnIndex, Map<Row, String> values) {
    String text = decoded.text();
    Map<Integer, String> valuesByOffset = new TreeMap<>();
    values.forEach((row, value) -> valuesByOffset.put(row.startOffset(), value));
    StringBuilder result = new StringBuilder();
    int copiedLength = 0;
    for (Map.Entry<Integer, String> edit : valuesByOffset.entrySet()) {
      int start = edit.getKey();
      int end = findCellEnd(start);
      int separatorCount = 0;
      for (;
          separatorCount < columnIndex && text.startsWith(String.valueOf(separator), end);
          separatorCount++) {
        start = end + 1;
        end = findCellEnd(start);
      }
      // The row may have fewer cells than columnIndex requires.
      start = separatorCount < columnIndex ? end : start;
      boolean quoted = text.startsWith("\"", start) || edit.getValue().indexOf(separator) >= 0;
      result
          .append(text, copiedLength, start)
          .append(String.valueOf(separator).repeat(columnIndex - separatorCount));
      result.append(quoted ? '"' + edit.getValue() + '"' : edit.getValue());
      copiedLength = end;
    }
    return result.append(text, copiedLength, text.length()).toString().getBytes(decoded.charset());
  }

  private int findCellEnd(int start) {
    String text = decoded.text();
    boolean quoted = text.startsWith("\"", start);
    int index = quoted ? start + 1 : start;
    while (quoted) {
      index = text.indexOf('"', index) + 1;
      quoted = text.startsWith("\"", index);
      index += quoted ? 1 : 0;
    }
    while (index < text.length() && (separator + "\r\n").indexOf(text.charAt(index)) < 0) {
      index++;
    }
    return index;
  }

  /** Appends the parsed rows to {@code rows} and returns the location of a parse error, if any. */
  private static Optional<String> parseRows(String text, char separator, List<Row> rows)
      throws IOException {
    int bomLength = text.startsWith("\uFEFF") ? 1 : 0;
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreEmptyLines(false)
            .setTrailingData(true)
            .get();
    try (CSVParser parser = CSVParser.parse(text.substring(bomLength), format)) {
      for (CSVRecord row : parser) {
        rows.add(
            new Row(
                row.getRecordNumber(), bomLength + (int) row.getCharacterPosition(), row.toList()));
      }
      return Optional.empty();
    } catch (UncheckedIOException e) {
      return Optional.of("see row " + (rows.size() + 1) + ".");
    }
  }
}
