package lockstep.cli.progress;

import java.util.Optional;
import java.util.Set;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.runner.ExerciseResult;

/**
 * The stored result of the last run of an exercise.
 *
 * @param passedSteps the numbers of the steps that passed
 * @param upToDate whether the files are unchanged since that run
 */
public record ExerciseProgress(
    ExerciseDefinition exercise, Set<Integer> passedSteps, boolean upToDate) {
  public static ExerciseProgress from(ExerciseResult result) {
    return new ExerciseProgress(result.exercise(), Set.copyOf(result.getPassedSteps()), true);
  }

  public boolean isSolved() {
    return upToDate && findFirstUnpassedStep().isEmpty();
  }

  public Optional<ExerciseStep> findFirstUnpassedStep() {
    return exercise.steps().stream()
        .filter(step -> !passedSteps.contains(step.number()))
        .findFirst();
  }

  /** Returns the points of the passed steps, or 0 if the files have changed. */
  public int getPoints() {
    return upToDate ? exercise.sumPoints(passedSteps) : 0;
  }
}
