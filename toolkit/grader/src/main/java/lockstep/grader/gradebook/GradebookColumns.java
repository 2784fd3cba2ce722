package lockstep.grader.gradebook;

import static java.util.stream.Collectors.joining;

import java.util.List;
import lockstep.grader.csv.CsvDocument;
import org.jspecify.annotations.Nullable;

/**
 * The column indexes of a gradebook; -1 means that the column does not exist.
 *
 * @param name the full name column, or the last and first name columns
 * @param maximum a column with the maximum grade; other gradebooks state it in a row or the header
 * @param worksheet the additional columns of a Moodle worksheet; null for any other gradebook
 */
record GradebookColumns(
    int id,
    List<Integer> name,
    List<Integer> alternateIds,
    int grade,
    GradeColumnHeader gradeHeader,
    int maximum,
    @Nullable WorksheetColumns worksheet) {
  private static final List<String> ALTERNATE_ID_HEADERS =
      List.of(
          "sis user id",
          "sis login id",
          "integration id",
          "id number",
          "orgdefinedid",
          "org defined id",
          "username",
          "login",
          "email",
          "email address");
  // In every language, Blackboard's columns are last name, first name, user name and student id.
  private static final int BLACKBOARD_USER_NAME_INDEX = 2;

  static GradebookColumns of(CsvDocument csv, String title) {
    int grade = findGradeColumn(csv, title);
    GradeColumnHeader header =
        GradeColumnHeader.of(CsvDocument.normalizeHeader(csv.header().getCell(grade)));
    if (!header.acceptsPoints()) {
      throw csv.createError(
          csv.header(),
          "'%s' is calculated or does not display points. In Blackboard, select a column whose primary display is Score"
              .formatted(csv.header().getCell(grade)));
    }
    GradebookColumns columns = findColumns(csv, grade, header);
    if (grade == columns.id
        || columns.name.contains(grade)
        || columns.alternateIds.contains(grade)
        || grade == columns.maximum) {
      throw csv.createError(csv.header(), "'" + title + "' is not a grade column");
    }
    return columns;
  }

  private static GradebookColumns findColumns(
      CsvDocument csv, int grade, GradeColumnHeader header) {
    int id = csv.findColumn("identifier");
    id = id >= 0 ? id : csv.findColumn("id", "student id");
    List<Integer> name =
        csv.findColumns(List.of("student", "full name", "name", "student name")::contains).stream()
            .limit(1)
            .toList();
    if (name.isEmpty()) {
      name = csv.findColumns(cell -> cell.matches("(last|first|sur) ?name"));
    }
    int maximum = csv.findColumn("maximum grade", "max points");
    List<Integer> alternateIds = csv.findColumns(ALTERNATE_ID_HEADERS::contains);
    if (header.isFromBlackboard()) {
      int userName = csv.findColumn("username");
      return userName < 0
          ? new GradebookColumns(
              BLACKBOARD_USER_NAME_INDEX, List.of(0, 1), List.of(), grade, header, -1, null)
          : new GradebookColumns(userName, name, List.of(id), grade, header, -1, null);
    }
    if (csv.findColumn("identifier") >= 0) {
      return new GradebookColumns(
          id, name, alternateIds, grade, header, maximum, WorksheetColumns.ofEnglish(csv));
    }
    if (id <= 0
        && !alternateIds.contains(0)
        && WorksheetColumns.isTranslated(csv, grade, id == 0)) {
      WorksheetColumns worksheet = WorksheetColumns.ofTranslated(csv, grade);
      boolean isBlind = worksheet.status() == 1 || grade == 1;
      return new GradebookColumns(
          0, isBlind ? List.of() : List.of(1), alternateIds, grade, header, grade + 1, worksheet);
    }
    if (id > 0 && WorksheetColumns.containsParticipants(csv, id)) {
      throw csv.createError(
          csv.header(),
          "the participant ids are not in the first column. A translated Moodle worksheet must keep the order of its columns");
    }
    id = id >= 0 ? id : csv.findColumn("orgdefinedid", "org defined id");
    if (id < 0 && alternateIds.isEmpty()) {
      throw csv.createError(
          csv.header(),
          "no column has the header ID, Identifier, Username, Login or Email, and the first column does not"
              + " contain Moodle participant ids");
    }
    return new GradebookColumns(
        id < 0 ? alternateIds.getFirst() : id, name, alternateIds, grade, header, maximum, null);
  }

  private static int findGradeColumn(CsvDocument csv, String title) {
    List<Integer> matchingColumns =
        csv.findColumns(header -> GradeColumnHeader.matchesTitle(header, title));
    if (matchingColumns.size() != 1) {
      String headers =
          (matchingColumns.isEmpty()
                  ? csv.header().cells().stream()
                  : matchingColumns.stream().map(csv.header()::getCell))
              .collect(joining("', '"));
      throw csv.createError(
          csv.header(),
          "%s has the header '%s'. Set --column to one of '%s'"
              .formatted(
                  matchingColumns.isEmpty() ? "no column" : "more than one column",
                  title,
                  headers));
    }
    return matchingColumns.getFirst();
  }
}
