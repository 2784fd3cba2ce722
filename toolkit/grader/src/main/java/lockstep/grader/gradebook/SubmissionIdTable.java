package lockstep.grader.gradebook;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lockstep.grader.csv.CsvDocument;
import lockstep.grader.submission.RawSubmission;
import lockstep.io.LockstepException;

/**
 * The instructor's file that states to which students a submission belongs. It has the columns
 * {@code submission} and {@code id}, or is the CSV file of a Canvas group set.
 */
final class SubmissionIdTable {
  static final SubmissionIdTable NONE = new SubmissionIdTable(Map.of(), false);

  /** The value of the id column that excludes a submission. */
  static final String IGNORE = "ignore";

  private final Map<String, Set<String>> idsBySubmission;
  private final boolean isGroupSet;

  private SubmissionIdTable(Map<String, Set<String>> idsBySubmission, boolean isGroupSet) {
    this.idsBySubmission = idsBySubmission;
    this.isGroupSet = isGroupSet;
  }

  /**
   * Parses and validates {@code file}.
   *
   * @throws LockstepException if a column or a cell is missing, or an id does not match exactly one
   *     row of a non-empty {@code gradebook}
   */
  static SubmissionIdTable read(Path file, GradebookIndex gradebook) throws IOException {
    CsvDocument csv =
        CsvDocument.read(file, List.of("submission", "group name")::contains)
            .filter(document -> document.findColumn("id", "canvas user id") >= 0)
            .orElseThrow(
                () ->
                    new LockstepException(
                        file
                            + " needs the column headers submission and id, or group_name and canvas_user_id."));
    boolean isGroupSet = csv.findColumn("submission") < 0;
    int submissionColumn = csv.findColumn(isGroupSet ? "group name" : "submission");
    int idColumn = csv.findColumn("id", "canvas user id");
    Map<String, Set<String>> idsBySubmission = new LinkedHashMap<>();
    for (CsvDocument.Row row : csv.rows()) {
      String submission = row.getCell(submissionColumn);
      if (csv.isRepeatedHeader(row) || (isGroupSet && submission.isEmpty())) {
        continue;
      }
      if (submission.isEmpty() || row.getCell(idColumn).isEmpty()) {
        throw csv.createError(
            row, "the " + (submission.isEmpty() ? "submission" : "id") + " is missing");
      }
      csv.requireNoExtraCells(row);
      Set<String> ids = idsBySubmission.computeIfAbsent(submission, key -> new LinkedHashSet<>());
      ids.add(resolveId(csv, row, row.getCell(idColumn), gradebook));
      if (ids.size() > 1 && ids.contains(IGNORE)) {
        throw csv.createError(row, "'" + submission + "' has both an id and '" + IGNORE + "'");
      }
    }
    return new SubmissionIdTable(idsBySubmission, isGroupSet);
  }

  boolean isGroupSet() {
    return isGroupSet;
  }

  boolean ignoresSubmission(String submissionId) {
    return idsBySubmission.getOrDefault(submissionId, Set.of()).contains(IGNORE);
  }

  /**
   * Returns the student ids of each listed submission, by the submission's id.
   *
   * @param noteConsumer receives a warning for the listed submissions that do not exist
   * @throws LockstepException if a cell matches several submissions, or several cells match one
   */
  Map<String, Set<String>> matchSubmissions(
      List<RawSubmission> submissions, Consumer<String> noteConsumer) {
    Map<String, Set<String>> idsBySubmissionId = new HashMap<>();
    Map<String, String> cellsBySubmissionId = new HashMap<>();
    List<String> unmatchedCells = new ArrayList<>();
    idsBySubmission.forEach(
        (cell, ids) -> {
          List<String> matchingIds = findSubmissionIds(cell, submissions);
          if (matchingIds.isEmpty()) {
            unmatchedCells.add(cell);
            return;
          }
          if (matchingIds.size() > 1) {
            throw new LockstepException(
                "In the ids file, '%s' matches the submissions %s. Use one of these ids instead."
                    .formatted(cell, String.join(" and ", matchingIds)));
          }
          String otherCell = cellsBySubmissionId.put(matchingIds.getFirst(), cell);
          if (otherCell != null) {
            throw new LockstepException(
                "In the ids file, both '%s' and '%s' match the submission %s. Use one spelling for each submission."
                    .formatted(otherCell, cell, matchingIds.getFirst()));
          }
          idsBySubmissionId.put(matchingIds.getFirst(), ids);
        });
    if (!unmatchedCells.isEmpty()) {
      noteConsumer.accept(
          "The ids file lists submissions that are not in this download: "
              + String.join(", ", unmatchedCells)
              + ".");
    }
    return idsBySubmissionId;
  }

  /** Matches a submission's id or file name and, only if none does, its student or group name. */
  private List<String> findSubmissionIds(String cell, List<RawSubmission> submissions) {
    String id = IdentityNormalizer.normalizeId(cell);
    String name = IdentityNormalizer.normalizeName(cell);
    List<Predicate<RawSubmission>> criteria =
        List.of(
            submission -> !isGroupSet && submission.getIdentity().id().equals(cell),
            submission ->
                !isGroupSet
                    && Stream.concat(
                            Stream.of(submission.getIdentity().id()),
                            submission.getEntryNames().stream())
                        .map(IdentityNormalizer::normalizeId)
                        .anyMatch(id::equals),
            submission ->
                submission.getIdentity().name() != null
                    && IdentityNormalizer.normalizeName(submission.getIdentity().name())
                        .equals(name));
    return criteria.stream()
        .map(
            criterion ->
                submissions.stream()
                    .filter(criterion)
                    .map(submission -> submission.getIdentity().id())
                    .toList())
        .filter(ids -> !ids.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static String resolveId(
      CsvDocument csv, CsvDocument.Row row, String cell, GradebookIndex gradebook) {
    if (cell.equalsIgnoreCase(IGNORE)) {
      return IGNORE;
    }
    String id = IdentityNormalizer.cleanId(cell);
    if (gradebook.isEmpty()) {
      if (id.matches("(?s).*[\\s,;].*")) {
        throw csv.createError(
            row, "'" + cell + "' is not a single id. Write one row for each student");
      }
      return id;
    }
    List<GradebookEntry> entries =
        gradebook.findById(id).isEmpty() ? gradebook.findByAnyId(id) : gradebook.findById(id);
    if (entries.size() != 1) {
      throw csv.createError(
          row,
          "%s row of the gradebook has the id '%s'"
              .formatted(entries.isEmpty() ? "no" : "more than one", cell));
    }
    return entries.getFirst().id();
  }
}
