package lockstep.authoring.mutation;

import java.util.List;
import java.util.Optional;
import lockstep.course.ExerciseDefinition;

/**
 * The result of running the checks of one exercise on the mutants of its solution. Mutants that do
 * not compile are in none of the counts.
 *
 * @param killedCount includes {@code timedOutCount}
 * @param equivalentCount the number of survivors that {@link EquivalentMutantsFile} lists
 * @param cachedCount the number of results that were taken from an earlier run
 * @param survivors the survivors that the file does not list
 * @param problems obsolete entries of the file, or why the mutants could not be run
 */
public record MutationReport(
    ExerciseDefinition exercise,
    int killedCount,
    int timedOutCount,
    int equivalentCount,
    int cachedCount,
    List<Survivor> survivors,
    List<String> problems) {

  /**
   * A mutant that failed no check.
   *
   * @param incompleteCheckId a race that did not explore every schedule of the mutant
   */
  public record Survivor(Mutant mutant, Optional<String> incompleteCheckId) {}

  static MutationReport ofProblem(ExerciseDefinition exercise, String problem) {
    return new MutationReport(exercise, 0, 0, 0, 0, List.of(), List.of(problem));
  }

  public int getMutantCount() {
    return killedCount + equivalentCount + survivors.size();
  }

  public boolean isPassed() {
    return survivors.isEmpty() && problems.isEmpty();
  }
}
