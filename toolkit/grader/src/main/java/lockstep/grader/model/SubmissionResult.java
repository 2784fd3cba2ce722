package lockstep.grader.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import lockstep.course.Course;
import lockstep.io.Sha256;

/**
 * The result of grading a submission, before overrides are applied.
 *
 * @param cause why {@code status} is not {@link GradingStatus#GRADED}
 * @param repairs a message for each packaging error that was corrected and each file that was
 *     replaced
 */
public record SubmissionResult(
    GradingStatus status,
    String cause,
    List<GradedFile> files,
    List<String> repairs,
    List<ExerciseGrade> exercises) {

  /**
   * A graded source file.
   *
   * @param path the path relative to the course root
   * @param origin the path in the submission
   * @param sha256 the hash of the submitted bytes
   */
  public record GradedFile(String path, String origin, String sha256) {}

  public static SubmissionResult ofUngraded(GradingStatus status, String cause) {
    return new SubmissionResult(status, cause, List.of(), List.of(), List.of());
  }

  public int getPoints() {
    return exercises.stream().mapToInt(ExerciseGrade::points).sum();
  }

  public Optional<ExerciseGrade> findExercise(String exerciseId) {
    return exercises.stream().filter(exercise -> exercise.id().equals(exerciseId)).findFirst();
  }

  public String computeSourceDigest() {
    return Sha256.hash(files.stream().map(file -> file.path() + file.sha256()).collect(joining()));
  }

  /** Recomputes the points from the same runs with the current points of {@code course}. */
  public SubmissionResult withPointsOf(Course course) {
    return new SubmissionResult(
        status,
        cause,
        files,
        repairs,
        exercises.stream()
            .map(grade -> grade.withPointsOf(course.getExercise(grade.id())))
            .toList());
  }

  /** Sends a graded result to review. The runs are kept so that a regrade can reuse them. */
  public SubmissionResult withReviewReason(String reviewReason) {
    return status == GradingStatus.GRADED
        ? new SubmissionResult(
            GradingStatus.NEEDS_REVIEW,
            reviewReason + " The checks give " + getPoints() + " points.",
            files,
            repairs,
            exercises)
        : this;
  }
}
