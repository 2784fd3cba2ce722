package lockstep.grader.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lockstep.course.ExerciseDefinition;
import lockstep.runner.ExerciseResult;

/**
 * One run of an exercise's checks.
 *
 * @param problem the build error or skip reason, shown to the student
 * @param staffProblem the build error of a run with solutions, never shown to the student
 * @param passedSteps the numbers of the steps whose checks all passed
 */
public record ExerciseRun(
    String problem, String staffProblem, List<Integer> passedSteps, List<CheckRecord> checks) {

  /** Records a run that used only the student's code. */
  public static ExerciseRun ofStudentCode(ExerciseResult result) {
    return of(result, false);
  }

  public static ExerciseRun ofCodeWithSolutions(ExerciseResult result) {
    return of(result, true);
  }

  public static ExerciseRun ofSkipped(String reason) {
    return new ExerciseRun(reason, "", List.of(), List.of());
  }

  /** Distinguishes a build error from a skipped run, which has a problem but no checks. */
  public boolean hasBuildError() {
    return !problem.isEmpty() && !checks.isEmpty();
  }

  public List<CheckRecord> getStepChecks(int stepNumber) {
    return checks.stream().filter(check -> check.step() == stepNumber).toList();
  }

  /** Returns the incomplete checks of the steps in which no other check failed. */
  List<CheckRecord> findUndecidedChecks() {
    return checks.stream()
        .filter(CheckRecord::isIncomplete)
        .filter(
            check ->
                getStepChecks(check.step()).stream().noneMatch(CheckRecord::isConclusiveFailure))
        .toList();
  }

  /** Returns the points that this run would earn if every undecided check passed. */
  int computeMaxPossiblePoints(ExerciseDefinition exercise) {
    Set<Integer> stepNumbers = new HashSet<>(passedSteps);
    findUndecidedChecks().forEach(check -> stepNumbers.add(check.step()));
    return exercise.sumPoints(stepNumbers);
  }

  private static ExerciseRun of(ExerciseResult result, boolean usesSolutions) {
    String problem = result.buildError().orElse("");
    return new ExerciseRun(
        usesSolutions ? "" : problem,
        usesSolutions ? problem : "",
        result.getPassedSteps(),
        result.checks().stream().map(check -> CheckRecord.of(check, usesSolutions)).toList());
  }
}
