package lockstep.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lockstep.course.ExerciseDefinition;
import org.jspecify.annotations.Nullable;

/**
 * The points for one exercise and the runs that determine them.
 *
 * @param solutionRunCounts whether {@code solutionRun} earned more points than {@code studentRun}
 * @param inputDigest a hash of the runs' inputs; a regrade reuses the runs while it is unchanged
 * @param prerequisiteIds the exercises whose solutions replace the student's code in {@code
 *     solutionRun}
 * @param solutionRun null if the exercise did not run with solutions
 */
public record ExerciseGrade(
    String id,
    String title,
    int points,
    int maxPoints,
    List<StepGrade> steps,
    @JsonProperty("secondRunCounts") boolean solutionRunCounts,
    @JsonProperty("inputs") String inputDigest,
    @JsonProperty("needs") List<String> prerequisiteIds,
    @JsonProperty("alone") ExerciseRun studentRun,
    @JsonProperty("withAnswers") @Nullable ExerciseRun solutionRun) {

  /** A step earns all of its points or none. */
  public record StepGrade(int number, String title, boolean passed, int maxPoints) {
    public int getPoints() {
      return passed ? maxPoints : 0;
    }
  }

  public static ExerciseGrade of(
      ExerciseDefinition exercise,
      List<String> prerequisiteIds,
      String inputDigest,
      ExerciseRun studentRun,
      @Nullable ExerciseRun solutionRun) {
    ExerciseRun bestRun =
        solutionRun != null
                && exercise.sumPoints(solutionRun.passedSteps())
                    > exercise.sumPoints(studentRun.passedSteps())
            ? solutionRun
            : studentRun;
    List<StepGrade> steps =
        exercise.steps().stream()
            .map(
                step ->
                    new StepGrade(
                        step.number(),
                        step.title(),
                        bestRun.passedSteps().contains(step.number()),
                        step.points()))
            .toList();
    return new ExerciseGrade(
        exercise.id(),
        exercise.title(),
        exercise.sumPoints(bestRun.passedSteps()),
        exercise.getMaxPoints(),
        steps,
        !bestRun.equals(studentRun),
        inputDigest,
        prerequisiteIds,
        studentRun,
        solutionRun);
  }

  /** Recomputes the grade from the same runs with the current points of {@code exercise}. */
  public ExerciseGrade withPointsOf(ExerciseDefinition exercise) {
    return of(exercise, prerequisiteIds, inputDigest, studentRun, solutionRun);
  }

  /**
   * Returns the matching check of {@code studentRun}, the only run with messages for the student,
   * or {@code check} itself if there is none.
   */
  public CheckRecord getStudentRunCheck(CheckRecord check) {
    return studentRun.getStepChecks(check.step()).stream()
        .filter(studentCheck -> studentCheck.name().equals(check.name()))
        .findFirst()
        .orElse(check);
  }

  /**
   * Returns the incomplete checks that could increase {@link #points} by passing. The list is empty
   * if the points do not depend on any incomplete search.
   */
  public List<CheckRecord> findUndecidedChecks(ExerciseDefinition exercise) {
    return Stream.of(studentRun, solutionRun)
        .filter(Objects::nonNull)
        .filter(run -> run.computeMaxPossiblePoints(exercise) > points)
        .map(ExerciseRun::findUndecidedChecks)
        .findFirst()
        .orElse(List.of());
  }

  public ExerciseRun getCountedRun() {
    return solutionRunCounts ? Objects.requireNonNull(solutionRun) : studentRun;
  }
}
