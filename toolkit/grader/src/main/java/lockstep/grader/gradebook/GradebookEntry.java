package lockstep.grader.gradebook;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import lockstep.grader.csv.CsvDocument;
import org.jspecify.annotations.Nullable;

/**
 * One student's row in a gradebook.
 *
 * @param name blank if the gradebook has no name for the student
 * @param alternateIds student number, login and email, any of which may name a submission directory
 * @param currentGrade the text of the grade cell
 * @param readOnlyReason why the grade cell must not be changed; null if it may be
 * @param participant null unless the gradebook is a Moodle worksheet
 */
public record GradebookEntry(
    String id,
    String name,
    List<String> alternateIds,
    CsvDocument.Row row,
    BigDecimal maxPoints,
    String currentGrade,
    @Nullable String readOnlyReason,
    @Nullable MoodleParticipant participant) {

  /**
   * The cells that only a Moodle worksheet has.
   *
   * @param label the translation of "Participant", which replaces names in blind grading
   * @param groups the cells that may contain the name of the student's group
   */
  record MoodleParticipant(String label, List<String> groups, WorksheetStatus status) {}

  List<String> getGroups() {
    return participant == null ? List.of() : participant.groups();
  }

  WorksheetStatus getStatus() {
    return participant == null ? WorksheetStatus.NONE : participant.status();
  }

  /** Returns whether a download may use {@code downloadName} for this student. */
  boolean matchesName(String downloadName) {
    if (downloadName.equals(name) || IdentityNormalizer.isSameName(downloadName, name)) {
      return true;
    }
    if (participant == null) {
      return false;
    }
    // In blind grading, a manager sees "Participant 70311 (Ada Okafor)".
    String key = IdentityNormalizer.normalizeName(downloadName);
    String label = IdentityNormalizer.normalizeName(participant.label());
    return key.equals(label)
        || key.matches(Pattern.quote(label + id) + "(\\D.*)?")
        || IdentityNormalizer.normalizeName(name).equals(label + id + key);
  }

  /** Converts course points to the column's scale. Moodle rejects a grade above the maximum. */
  ScaledGrade scalePoints(BigDecimal points, int maxCoursePoints) {
    BigDecimal value =
        points
            .multiply(maxPoints)
            .divide(BigDecimal.valueOf(maxCoursePoints), 2, RoundingMode.HALF_UP);
    return new ScaledGrade(
        participant == null ? value : value.min(maxPoints.setScale(2, RoundingMode.DOWN)),
        maxPoints);
  }
}
