package lockstep.grader.gradebook;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import lockstep.grader.csv.CsvDocument;
import lockstep.grader.csv.DecimalNumbers;
import lockstep.io.LockstepException;

/**
 * A CSV gradebook from a learning platform or a spreadsheet, with one column selected for grades.
 */
public final class Gradebook {
  private final CsvDocument csv;
  private final GradebookColumns columns;
  private final List<GradebookEntry> entries = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final boolean allowsReplacement;

  private Gradebook(CsvDocument csv, GradebookColumns columns, boolean allowsReplacement) {
    this.csv = csv;
    this.columns = columns;
    this.allowsReplacement = allowsReplacement;
  }

  /**
   * Parses a gradebook export.
   *
   * @param columnTitle the header of the column to fill
   * @param maxPoints the column's maximum; required only if the file does not state it
   * @throws LockstepException if the file, the column or its maximum is invalid or ambiguous
   */
  public static Gradebook read(Path file, String columnTitle, Optional<BigDecimal> maxPoints)
      throws IOException {
    Optional<CsvDocument> csv =
        CsvDocument.read(file, List.of("id", "identifier", "username", "orgdefinedid")::contains);
    if (csv.isEmpty()) {
      csv = CsvDocument.read(file, header -> GradeColumnHeader.matchesTitle(header, columnTitle));
    }
    if (csv.isEmpty()) {
      throw new LockstepException(
          "%s has no header row with '%s'. Export the gradebook as CSV."
              .formatted(file, columnTitle));
    }
    Gradebook gradebook =
        new Gradebook(csv.get(), GradebookColumns.of(csv.get(), columnTitle), false);
    gradebook.readRows(maxPoints);
    return gradebook;
  }

  /** Returns a copy in which existing grades that Lockstep did not write may be replaced. */
  public Gradebook withReplacement(boolean isAllowed) {
    Gradebook copy = new Gradebook(csv, columns, isAllowed);
    copy.entries.addAll(entries);
    copy.notes.addAll(notes);
    return copy;
  }

  boolean allowsReplacement() {
    return allowsReplacement;
  }

  public Path getFile() {
    return csv.file();
  }

  List<GradebookEntry> getEntries() {
    return entries;
  }

  /** Returns a warning for each skipped row that identifies no student. */
  List<String> getNotes() {
    return notes;
  }

  /** Returns the file with {@code values} in the grade column. All other bytes are preserved. */
  byte[] exportWithValues(Map<GradebookEntry, BigDecimal> values) {
    char decimalSeparator = usesDecimalComma() ? ',' : '.';
    Map<CsvDocument.Row, String> cells = new HashMap<>();
    values.forEach(
        (entry, value) ->
            cells.put(entry.row(), value.toPlainString().replace('.', decimalSeparator)));
    return csv.replaceCells(columns.grade(), cells);
  }

  private void readRows(Optional<BigDecimal> maxPointsOption) {
    Optional<CsvDocument.Row> pointsPossibleRow =
        csv.rows().stream()
            .filter(
                row ->
                    row.cells().stream()
                        .map(CsvDocument::normalizeHeader)
                        .anyMatch("points possible"::equals))
            .findFirst();
    for (CsvDocument.Row row : csv.rows()) {
      String id = getIdCell(row);
      String name =
          columns.name().stream()
              .map(row::getCell)
              .filter(part -> !part.isEmpty())
              .collect(joining(" "));
      if (CsvDocument.normalizeHeader(id)
              .equals(CsvDocument.normalizeHeader(csv.header().getCell(columns.id())))
          || pointsPossibleRow.equals(Optional.of(row))) {
        continue;
      }
      if (isStudentRow(id, name)) {
        entries.add(
            createEntry(row, id, name, resolveMaxPoints(row, pointsPossibleRow, maxPointsOption)));
      } else if (!(id + name).isEmpty()) {
        notes.add(
            "Row %d of the gradebook (%s) has no student id or name and was skipped."
                .formatted(row.number(), (id + " " + name).strip()));
      }
    }
    if (entries.isEmpty()) {
      throw csv.createError(csv.header(), "no student row follows this header row");
    }
  }

  /** Returns the id, or another id if the cell is empty, as it may be in a Brightspace export. */
  private String getIdCell(CsvDocument.Row row) {
    String id = IdentityNormalizer.cleanId(row.getCell(columns.id()));
    return id.isEmpty() && columns.alternateIds().contains(columns.id())
        ? getAlternateIds(row).findFirst().orElse("")
        : id;
  }

  private Stream<String> getAlternateIds(CsvDocument.Row row) {
    return columns.alternateIds().stream()
        .map(row::getCell)
        .map(IdentityNormalizer::cleanId)
        .flatMap(id -> Stream.of(id, id.replaceFirst("@.*", "")))
        .filter(id -> !id.isEmpty());
  }

  /** Excludes totals and comment rows, which have text in the id column and no name. */
  private boolean isStudentRow(String id, String name) {
    boolean hasName = columns.name().isEmpty() || !name.isEmpty();
    return !id.isEmpty()
        && (hasName || id.chars().anyMatch(Character::isDigit))
        && !CsvDocument.normalizeHeader(id).matches("(totals?|average):?");
  }

  private GradebookEntry createEntry(
      CsvDocument.Row row, String id, String name, BigDecimal maxPoints) {
    csv.requireNoExtraCells(row);
    String currentGrade = row.getCell(columns.grade());
    String readOnlyReason =
        currentGrade.matches("(?i)EX|excused|exempt(ed)?|N/A")
            ? "the cell contains " + currentGrade
            : null;
    List<String> alternateIds = getAlternateIds(row).toList();
    WorksheetColumns worksheet = columns.worksheet();
    if (worksheet != null && readOnlyReason == null) {
      readOnlyReason = worksheet.findLockReason(row).orElse(null);
    }
    Matcher participant = WorksheetColumns.PARTICIPANT_PATTERN.matcher(id);
    if (worksheet == null || !participant.matches()) {
      return new GradebookEntry(
          id, name, alternateIds, row, maxPoints, currentGrade, readOnlyReason, null);
    }
    List<String> groups =
        worksheet.groups().stream()
            .map(row::getCell)
            .filter(group -> !group.matches("-?"))
            .toList();
    return new GradebookEntry(
        participant.group(2),
        name.isEmpty() || name.equals(id) ? participant.group(1) : name,
        Stream.concat(Stream.of(id), alternateIds.stream()).toList(),
        row,
        maxPoints,
        currentGrade,
        readOnlyReason,
        new GradebookEntry.MoodleParticipant(
            participant.group(1), groups, worksheet.parseStatus(row)));
  }

  private BigDecimal resolveMaxPoints(
      CsvDocument.Row row,
      Optional<CsvDocument.Row> pointsPossibleRow,
      Optional<BigDecimal> maxPointsOption) {
    if (!columns.gradeHeader().maximum().isEmpty()) {
      return parseMaxPoints(csv.header(), columns.gradeHeader().maximum(), maxPointsOption);
    }
    return pointsPossibleRow.isPresent()
        ? parseMaxPoints(
            pointsPossibleRow.get(),
            pointsPossibleRow.get().getCell(columns.grade()),
            maxPointsOption)
        : parseMaxPoints(row, row.getCell(columns.maximum()), maxPointsOption);
  }

  private BigDecimal parseMaxPoints(
      CsvDocument.Row row, String text, Optional<BigDecimal> maxPointsOption) {
    Optional<BigDecimal> statedMaxPoints =
        DecimalNumbers.parseNumber(text).filter(number -> number.signum() > 0);
    if (statedMaxPoints.isPresent()
        && maxPointsOption.isPresent()
        && statedMaxPoints.get().compareTo(maxPointsOption.get()) != 0) {
      throw csv.createError(
          row,
          "the column's maximum is "
              + text
              + ", but --out-of is "
              + maxPointsOption.get().toPlainString());
    }
    String description =
        text.isEmpty()
            ? "is not stated"
            : "is '" + text + "', which is not an unambiguous positive number";
    return statedMaxPoints
        .or(() -> maxPointsOption)
        .orElseThrow(
            () ->
                csv.createError(
                    row, "the column's maximum " + description + ". Set it with --out-of"));
  }

  private boolean usesDecimalComma() {
    return csv.rows().stream()
        .flatMap(row -> Stream.of(row.getCell(columns.grade()), row.getCell(columns.maximum())))
        .filter(cell -> cell.matches("[\\d.,\\h]*\\d[.,]\\d{1,2}"))
        .findFirst()
        .map(number -> number.matches(".*,\\d{1,2}"))
        .orElse(csv.separator() == ';');
  }
}
