package lockstep.grader.submission;

import org.jspecify.annotations.Nullable;

/**
 * The student that a file or directory name in a download identifies.
 *
 * @param name the student's name as the platform spells it; null for a plain directory
 * @param feedbackPath the path of this student's page in the feedback zip; null if the platform
 *     accepts no feedback file for the submission
 * @param reviewReason why the student cannot be identified; null if the id is certain
 * @param group the name of the group whose submission this student shares; null if there is none
 * @param source the id and name of the submission in the download, before it is assigned to
 *     students
 */
public record StudentIdentity(
    String id,
    @Nullable String name,
    @Nullable String feedbackPath,
    @Nullable String reviewReason,
    @Nullable String group,
    @Nullable String source) {

  public StudentIdentity(
      String id,
      @Nullable String name,
      @Nullable String feedbackPath,
      @Nullable String reviewReason) {
    this(id, name, feedbackPath, reviewReason, null, name == null ? id : id + " " + name);
  }

  static StudentIdentity ofDirectory(String id) {
    return new StudentIdentity(id, null, id + ".html", null);
  }

  static StudentIdentity ofUnidentifiedFile(String fileName, String reviewReason) {
    return new StudentIdentity(fileName, null, null, reviewReason);
  }

  /** Returns the identity of a student to whom this submission certainly belongs. */
  public StudentIdentity withStudent(
      String studentId, @Nullable String studentName, @Nullable String groupName) {
    return new StudentIdentity(studentId, studentName, feedbackPath, null, groupName, source);
  }

  /** Returns an uncertain identity, for which no feedback is uploaded. */
  public StudentIdentity withReviewReason(String reason) {
    return new StudentIdentity(id, name, null, reason, group, source);
  }
}
