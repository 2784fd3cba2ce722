package lockstep.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import lockstep.io.FormatVersion;

/**
 * One student's file in {@code records/}, used for appeals and regrades.
 *
 * @param sum the calculation of the total, such as "0 + 4 + 1 = 5"
 */
public record StudentRecord(
    int format,
    @JsonProperty("mark") StudentGrade grade,
    String sum,
    int maxPoints,
    String courseVersion,
    @JsonProperty("work") SubmissionResult result) {

  public static StudentRecord of(
      StudentGrade grade, int maxPoints, String courseVersion, SubmissionResult result) {
    return new StudentRecord(
        FormatVersion.CURRENT, grade, grade.formatSum(), maxPoints, courseVersion, result);
  }

  public StudentRecord withGrade(StudentGrade newGrade) {
    return of(newGrade, maxPoints, courseVersion, result);
  }

  /** Returns whether there is anything to tell the student: a grade, a review or a comment. */
  public boolean hasFeedback() {
    return grade.status() == GradingStatus.GRADED
        || grade.status() == GradingStatus.NEEDS_REVIEW
        || grade.overrides().stream().anyMatch(override -> !override.comment().isEmpty());
  }
}
