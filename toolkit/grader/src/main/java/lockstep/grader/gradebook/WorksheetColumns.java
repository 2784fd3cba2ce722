package lockstep.grader.gradebook;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.grader.csv.CsvDocument;

/**
 * The columns that only a Moodle grading worksheet has; -1 means that the column does not exist.
 *
 * @param groups the columns that may contain the student's group
 * @param changeable the column "Grade can be changed"
 * @param submittedAt the column "Last modified (submission)"
 */
record WorksheetColumns(int status, List<Integer> groups, int changeable, int submittedAt) {
  static final Pattern PARTICIPANT_PATTERN =
      Pattern.compile("(\\p{L}[\\p{L}\\p{M}/()\\h·.*:-]*?)\\h*(\\d+)");

  private static final List<String> STATUS_HEADERS =
      List.of(
          "status statut estado estatus estat stato stav stan tila állapot durum būsena stare staatus stanje статус стан състояние κατάσταση الحالة מצב ステータス 状态 狀態 상태"
              .split(" "));
  private static final Set<String> YES_WORDS =
      Set.of(
          "yes ja oui sí si sì sim tak ano áno da kyllä jah taip jā igen evet ya có bai já да так ναι نعم כן بله はい 是 예 네 ใช่"
              .split(" "));
  private static final Set<String> NO_WORDS =
      Set.of("no nein non nee nej nei não nie ne".split(" "));

  static WorksheetColumns ofEnglish(CsvDocument csv) {
    return new WorksheetColumns(
        csv.findColumn("status"),
        csv.findColumns("group"::equals),
        csv.findColumn("grade can be changed"),
        csv.findColumn("last modified (submission)"));
  }

  /**
   * Finds the columns by their order, which is the same in every language: identifier, name, user
   * fields, status, group, grade, maximum, workflow state, changeable, submission time.
   */
  static WorksheetColumns ofTranslated(CsvDocument csv, int grade) {
    int status =
        csv.findColumns(STATUS_HEADERS::contains).stream()
            .filter(index -> index < grade)
            .findFirst()
            .orElseGet(
                () ->
                    IntStream.range(2, grade)
                        .filter(index -> hasOnly(csv, index, "[^@\\d]*\\p{L}[^@\\d]*( - .*)?"))
                        .findFirst()
                        .orElse(-1));
    int changeable =
        IntStream.of(grade + 2, grade + 3)
            .filter(
                index ->
                    getCells(csv, index)
                        .anyMatch(cell -> YES_WORDS.contains(cell) || NO_WORDS.contains(cell)))
            .findFirst()
            .orElse(hasOnly(csv, grade + 2, "\\p{L}\\D*") ? grade + 2 : -1);
    // The last time column is that of the grade, so a single one is not that of the submission.
    boolean hasSubmissionTime =
        changeable >= 0
            && csv.header().cells().size() > changeable + 2
            && hasOnly(csv, changeable + 2, "(?s)-?|.*\\d.*")
            && getCells(csv, changeable + 2).anyMatch(cell -> !cell.isEmpty());
    return new WorksheetColumns(
        status,
        IntStream.range(Math.max(status, 1) + 1, grade).boxed().toList(),
        changeable,
        hasSubmissionTime ? changeable + 1 : -1);
  }

  /**
   * Returns whether the first column contains participant ids.
   *
   * @param hasIdHeader whether it has the header "ID", as both German worksheets and spreadsheets
   *     with ids such as s1002003 do
   */
  static boolean isTranslated(CsvDocument csv, int grade, boolean hasIdHeader) {
    long participantCount = getCells(csv, 0).filter(PARTICIPANT_PATTERN.asMatchPredicate()).count();
    return 2 * participantCount > csv.rows().size()
        && (!hasIdHeader
            || (hasOnly(csv, 0, "\\D{5,}\\d+")
                && hasOnly(csv, grade + 1, "\\d[\\d., ]*")
                && csv.findColumn("max points") < 0));
  }

  /** Returns whether every cell of a column has the form "Teilnehmer/in71" or "Deelnemer 71". */
  static boolean containsParticipants(CsvDocument csv, int columnIndex) {
    return !csv.rows().isEmpty()
        && csv.rows().stream()
            .allMatch(row -> row.getCell(columnIndex).matches("\\p{L}{5,}(/\\p{L}+ ?| )\\d+"));
  }

  /** Any word other than a known "yes" locks the row, so that no language overwrites a grade. */
  Optional<String> findLockReason(CsvDocument.Row row) {
    String word = CsvDocument.normalizeHeader(row.getCell(changeable)).replaceFirst("\\.$", "");
    if (word.isEmpty() || YES_WORDS.contains(word) || word.matches("y|true|1")) {
      return Optional.empty();
    }
    return Optional.of(
        NO_WORDS.contains(word)
            ? "the row is locked"
            : "the row is locked, because '%s' is not a known word for Yes"
                .formatted(row.getCell(changeable)));
  }

  WorksheetStatus parseStatus(CsvDocument.Row row) {
    return new WorksheetStatus(row.getCell(status), row.getCell(submittedAt));
  }

  private static boolean hasOnly(CsvDocument csv, int columnIndex, String regex) {
    return getCells(csv, columnIndex).allMatch(cell -> cell.matches(regex));
  }

  /** Returns the normalized cells of the participants' rows. */
  private static Stream<String> getCells(CsvDocument csv, int columnIndex) {
    return csv.rows().stream()
        .filter(row -> PARTICIPANT_PATTERN.matcher(row.getCell(0)).matches())
        .map(row -> CsvDocument.normalizeHeader(row.getCell(columnIndex)));
  }
}
