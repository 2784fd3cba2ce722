package lockstep.grader.overrides;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.csv.CsvDocument;
import lockstep.grader.gradebook.IdentityNormalizer;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.StudentGrade;
import lockstep.io.FormatVersion;
import lockstep.io.LockstepException;

/** The overrides of all students, merged from one or more CSV files. */
public final class OverrideTable {
  public static final String EMPTY_FILE_CONTENT =
      """
      Lockstep overrides (format 1)
      id,exercise,points,reason,adjustment,bonus,extension_days,days_late,comment
      """;

  private static final Pattern FORMAT_PATTERN =
      Pattern.compile("(?i)lockstep overrides \\(format (\\d{1,9})\\)");

  private final List<ExerciseDefinition> exercises;
  private final Map<String, List<String>> idsByNormalizedId;
  private final Map<String, List<String>> idsByGroup = new HashMap<>();
  private final Map<String, List<GradeOverride>> previousOverrides = new HashMap<>();
  private final Map<String, List<SourceRow>> rowsByStudentId = new HashMap<>();

  private record SourceRow(GradeOverride override, Path file, long rowNumber) {}

  /**
   * Creates an empty table.
   *
   * @param groupsByStudentId every known student, with the name of the group or an empty string
   * @param previousGrades the grades of the last run
   */
  public OverrideTable(
      List<ExerciseDefinition> exercises,
      Map<String, String> groupsByStudentId,
      List<StudentGrade> previousGrades) {
    this.exercises = exercises;
    idsByNormalizedId =
        groupsByStudentId.keySet().stream().collect(groupingBy(IdentityNormalizer::normalizeId));
    groupsByStudentId.forEach(
        (id, group) -> {
          if (!group.isEmpty()) {
            idsByGroup
                .computeIfAbsent(CsvDocument.normalizeHeader(group), key -> new ArrayList<>())
                .add(id);
          }
        });
    previousGrades.forEach(grade -> previousOverrides.put(grade.id(), grade.overrides()));
  }

  /**
   * Adds the rows of {@code file}. A row that another file already has is applied once.
   *
   * @throws LockstepException if a row is invalid, has an unknown or ambiguous id, or contradicts
   *     another row
   */
  public void addFile(Path file) throws IOException {
    CsvDocument csv =
        CsvDocument.read(file, "reason"::equals)
            .filter(
                document -> document.findColumn("id") >= 0 && document.findColumn("exercise") >= 0)
            .orElseThrow(
                () ->
                    new LockstepException(
                        file + " needs the column headers id, exercise, points and reason."));
    Matcher format = FORMAT_PATTERN.matcher(csv.decoded().text());
    if (format.find()) {
      FormatVersion.requireSupported(Integer.parseInt(format.group(1)), file);
    }
    OverrideRowParser parser = new OverrideRowParser(csv, exercises);
    for (CsvDocument.Row row : csv.rows()) {
      // Files that were concatenated repeat the format line and the header row.
      if (!FORMAT_PATTERN.matcher(row.getCell(0)).matches()
          && !row.cells().equals(csv.header().cells())) {
        for (String id : resolveStudentIds(csv, row)) {
          addOverride(
              csv, row, id, parser.parseRow(row, previousOverrides.getOrDefault(id, List.of())));
        }
      }
    }
  }

  public List<GradeOverride> getOverrides(String studentId) {
    return rowsByStudentId.getOrDefault(studentId, List.of()).stream()
        .map(SourceRow::override)
        .toList();
  }

  /** Returns whether {@code file} has an override that no earlier file has. */
  boolean hasOverridesFrom(Path file) {
    return rowsByStudentId.values().stream()
        .flatMap(List::stream)
        .anyMatch(row -> row.file().equals(file));
  }

  /** Returns the overrides of the last run that this table does not have, with the student ids. */
  List<String> describeRemovedOverrides() {
    List<String> descriptions = new ArrayList<>();
    previousOverrides.forEach(
        (id, overrides) ->
            overrides.stream()
                .filter(override -> !getOverrides(id).contains(override))
                .forEach(override -> descriptions.add(id + ", " + override.formatEffect())));
    return descriptions.stream().sorted().toList();
  }

  private List<String> resolveStudentIds(CsvDocument csv, CsvDocument.Row row) {
    String id = row.getCell(csv.findColumn("id"));
    List<String> matchingIds =
        idsByNormalizedId.getOrDefault(IdentityNormalizer.normalizeId(id), List.of());
    List<String> memberIds = idsByGroup.getOrDefault(CsvDocument.normalizeHeader(id), List.of());
    if (!matchingIds.isEmpty() && !memberIds.isEmpty() && !matchingIds.equals(memberIds)) {
      throw csv.createError(
          row, "'%s' is both the id of a student and the name of a group".formatted(id));
    }
    if (matchingIds.contains(id)) {
      return List.of(id);
    }
    if (matchingIds.size() > 1 || (matchingIds.isEmpty() && memberIds.isEmpty())) {
      throw csv.createError(
          row,
          "%s student has the id '%s'"
              .formatted(matchingIds.isEmpty() ? "no" : "more than one", id));
    }
    return matchingIds.isEmpty() ? memberIds : matchingIds;
  }

  private void addOverride(
      CsvDocument csv, CsvDocument.Row row, String studentId, GradeOverride override) {
    List<SourceRow> rows = rowsByStudentId.computeIfAbsent(studentId, key -> new ArrayList<>());
    for (SourceRow other : rows) {
      if (other.override().equals(override) && !other.file().equals(csv.file())) {
        return;
      }
      if (isConflict(other.override(), override)) {
        throw csv.createError(
            row,
            "%s already has an override for %s in %s, row %d (%s). Keep one of the two rows"
                .formatted(
                    studentId,
                    override.exercise(),
                    other.file(),
                    other.rowNumber(),
                    other.override().formatDescription()));
      }
    }
    rows.add(new SourceRow(override, csv.file(), row.number()));
  }

  /** Additive rows with the same reason are probably two versions of one row. */
  private static boolean isConflict(GradeOverride first, GradeOverride second) {
    return first.matches(second.exercise(), second.kind())
        && switch (first.kind()) {
          case POINTS, DAYS_LATE -> first.amount().compareTo(second.amount()) != 0;
          case ADJUSTMENT, BONUS -> first.reason().equals(second.reason());
          case EXTENSION_DAYS, COMMENT -> false;
        };
  }
}
