package lockstep.grader.overrides;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.csv.CsvDocument;
import lockstep.grader.csv.DecimalNumbers;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.OverrideKind;

/** Parses the rows of one overrides file, except for the student id. */
final class OverrideRowParser {
  private static final int MAX_DAYS = 9_999;
  private static final Map<OverrideKind, String> HEADER_REGEXES =
      Map.of(
          OverrideKind.POINTS, "points",
          OverrideKind.ADJUSTMENT, "adjust(ments?)?",
          OverrideKind.BONUS, "bonus(es)?",
          OverrideKind.EXTENSION_DAYS, "extension([ -]?days)?",
          OverrideKind.DAYS_LATE, "days[ -]?late",
          OverrideKind.COMMENT, "comments?");

  private final CsvDocument csv;
  private final List<ExerciseDefinition> exercises;
  private final Map<OverrideKind, Integer> columnsByKind = new TreeMap<>();
  private final int exerciseColumn;
  private final int reasonColumn;

  OverrideRowParser(CsvDocument csv, List<ExerciseDefinition> exercises) {
    this.csv = csv;
    this.exercises = exercises;
    HEADER_REGEXES.forEach((kind, regex) -> columnsByKind.put(kind, findUniqueColumn(regex)));
    exerciseColumn = findUniqueColumn("exercise");
    reasonColumn = findUniqueColumn("reason");
  }

  /**
   * Parses and validates {@code row}.
   *
   * @param previousOverrides the student's overrides in the last run
   */
  GradeOverride parseRow(CsvDocument.Row row, List<GradeOverride> previousOverrides) {
    String comment = getCell(row, OverrideKind.COMMENT);
    // An unquoted decimal comma shifts the fraction into the next column.
    if (comment.matches("\\d+")
        || row.cells().stream()
            .skip(csv.header().cells().size())
            .anyMatch(extra -> !extra.isBlank())) {
      throw csv.createError(
          row,
          (comment.matches("\\d+")
                  ? "the comment is only a number"
                  : "the row has more cells than the header row")
              + ". Quote each cell that contains '"
              + csv.separator()
              + "'");
    }
    OverrideKind kind = findKind(row);
    if (kind == OverrideKind.COMMENT) {
      rejectNumberInUnknownColumn(row);
    }
    String reason = row.getCell(reasonColumn);
    String exerciseId = parseExerciseId(row, kind, previousOverrides);
    BigDecimal amount =
        kind == OverrideKind.COMMENT ? BigDecimal.ZERO : parseAmount(row, kind, exerciseId);
    if (reason.isEmpty() && kind != OverrideKind.COMMENT) {
      throw csv.createError(row, "the reason is missing");
    }
    if (reason.matches("\\d{1,2}") && csv.separator() == ',' && !comment.isEmpty()) {
      throw csv.createError(row, "the reason is only a number. Quote each cell that contains ','");
    }
    return new GradeOverride(exerciseId, amount, reason, kind, comment);
  }

  /** Otherwise an amount under a misspelled header would be dropped, and only its comment kept. */
  private void rejectNumberInUnknownColumn(CsvDocument.Row row) {
    for (int column = 0; column < row.cells().size(); column++) {
      boolean isKnown =
          columnsByKind.containsValue(column)
              || List.of(exerciseColumn, reasonColumn, csv.findColumn("id")).contains(column);
      if (!isKnown && row.getCell(column).matches("[-+\\u2212]?\\d{1,3}([.,]\\d+)?")) {
        throw csv.createError(
            row,
            "the number %s is in the unknown column '%s'. Correct the header, or delete the number"
                .formatted(row.getCell(column), csv.header().getCell(column)));
      }
    }
  }

  private OverrideKind findKind(CsvDocument.Row row) {
    List<OverrideKind> kinds =
        columnsByKind.keySet().stream().filter(kind -> !getCell(row, kind).isEmpty()).toList();
    if (kinds.isEmpty()) {
      throw csv.createError(
          row, "the row has no points, adjustment, bonus, extension_days, days_late or comment");
    }
    if (kinds.size() > 1 && kinds.get(1) != OverrideKind.COMMENT) {
      throw csv.createError(
          row,
          "the row has both %s and %s. Use one row for each, and quote each cell that contains '%s'"
              .formatted(
                  kinds.get(0).getColumnName(), kinds.get(1).getColumnName(), csv.separator()));
    }
    return kinds.getFirst();
  }

  private String parseExerciseId(
      CsvDocument.Row row, OverrideKind kind, List<GradeOverride> previousOverrides) {
    String cell = CsvDocument.normalizeHeader(row.getCell(exerciseColumn)).replace(',', '.');
    if (cell.isEmpty() && (kind == OverrideKind.POINTS || kind == OverrideKind.ADJUSTMENT)) {
      throw csv.createError(row, "the exercise is missing. Write an exercise id or 'total'");
    }
    if (cell.isEmpty() || cell.equals(GradeOverride.TOTAL)) {
      return GradeOverride.TOTAL;
    }
    if (kind == OverrideKind.EXTENSION_DAYS || kind == OverrideKind.DAYS_LATE) {
      throw csv.createError(
          row,
          kind.getColumnName() + " applies to the whole submission, so leave the exercise empty");
    }
    String id = cell.replaceFirst("^(exercise|ex\\.?|') ?", "").replaceFirst("^=\"(.*)\"$", "$1");
    List<String> gradedIds = exercises.stream().map(ExerciseDefinition::id).toList();
    if (!gradedIds.contains(id)) {
      throw csv.createError(
          row,
          "'%s' is neither 'total' nor an exercise that is being graded. If a spreadsheet changed the cell, write it as 'ex %s'"
              .formatted(
                  row.getCell(exerciseColumn),
                  gradedIds.contains(id + "0") ? id + "0" : gradedIds.getFirst()));
    }
    return id.equals(cell) && gradedIds.contains(id + "0")
        ? resolveTruncatedId(row, id, previousOverrides)
        : id;
  }

  /** A spreadsheet saves 1.10 as 1.1, so only an earlier run can tell which one the row means. */
  private String resolveTruncatedId(
      CsvDocument.Row row, String id, List<GradeOverride> previousOverrides) {
    String reason = row.getCell(reasonColumn);
    List<String> previousIds =
        previousOverrides.stream()
            .filter(override -> override.reason().equals(reason))
            .filter(
                override ->
                    !reason.isEmpty()
                        || override.comment().equals(getCell(row, OverrideKind.COMMENT)))
            .map(GradeOverride::exercise)
            .filter(List.of(id, id + "0")::contains)
            .distinct()
            .toList();
    if (previousIds.size() != 1) {
      throw csv.createError(
          row,
          "'%s' is ambiguous, because a spreadsheet also saves %<s0 as %<s. Write 'ex %<s' or 'ex %<s0'"
              .formatted(id));
    }
    return previousIds.getFirst();
  }

  private BigDecimal parseAmount(CsvDocument.Row row, OverrideKind kind, String exerciseId) {
    String cell = getCell(row, kind);
    String signed =
        cell.replaceFirst("^'", "")
            .replaceFirst("^[\u2212\u2013]", "-")
            .replaceFirst("^\\((.*)\\)$", "-$1");
    int limit =
        switch (kind) {
          case EXTENSION_DAYS, DAYS_LATE -> MAX_DAYS;
          default ->
              exercises.stream()
                  .filter(
                      exercise ->
                          kind == OverrideKind.BONUS
                              || exerciseId.equals(GradeOverride.TOTAL)
                              || exercise.id().equals(exerciseId))
                  .mapToInt(ExerciseDefinition::getMaxPoints)
                  .sum();
        };
    String allowedSign =
        switch (kind) {
          case ADJUSTMENT -> "^[+-]";
          case POINTS -> "^";
          default -> "^\\+";
        };
    return DecimalNumbers.parseNumber(signed.replaceFirst(allowedSign, ""))
        .filter(number -> number.compareTo(BigDecimal.valueOf(limit)) <= 0)
        .map(number -> signed.startsWith("-") ? number.negate() : number)
        .orElseThrow(
            () ->
                csv.createError(
                    row,
                    "the %s must be a number from %d to %d, but the cell has '%s'%s"
                        .formatted(
                            kind.getColumnName(),
                            kind == OverrideKind.ADJUSTMENT ? -limit : 0,
                            limit,
                            cell,
                            kind == OverrideKind.POINTS && signed.matches("[+-].*")
                                ? ". To add or subtract points, use the column 'adjustment'"
                                : "")));
  }

  private String getCell(CsvDocument.Row row, OverrideKind kind) {
    return row.getCell(columnsByKind.getOrDefault(kind, -1));
  }

  private int findUniqueColumn(String headerRegex) {
    List<Integer> columns = csv.findColumns(header -> header.matches(headerRegex));
    if (columns.size() > 1) {
      throw csv.createError(
          csv.header(),
          "more than one column has the header '" + csv.header().getCell(columns.getFirst()) + "'");
    }
    return columns.isEmpty() ? -1 : columns.getFirst();
  }
}
