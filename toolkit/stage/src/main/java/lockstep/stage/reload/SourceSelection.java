package lockstep.stage.reload;

import java.io.IOException;
import java.util.List;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import lockstep.io.FileWatcher;
import lockstep.io.LockstepException;

/**
 * Selects, for each exercise of a module, the solution or the working tree's file.
 *
 * @param solvedExercises the exercises that use the solution; all others use the working tree
 */
public record SourceSelection(CourseModule module, List<ExerciseDefinition> solvedExercises) {

  public static SourceSelection ofWorkingTree(CourseModule module) {
    return new SourceSelection(module, List.of());
  }

  public static SourceSelection ofSolutions(CourseModule module) {
    return new SourceSelection(requireSolutions(module, "--solved"), module.exercises());
  }

  /** Selects the working tree for {@code exercise} and the solutions for all other exercises. */
  public static SourceSelection ofLiveExercise(CourseModule module, ExerciseDefinition exercise) {
    if (!module.exercises().contains(exercise)) {
      throw new LockstepException(
          "Exercise %s belongs to %s, not to %s."
              .formatted(exercise.id(), exercise.moduleName(), module.name()));
    }
    return new SourceSelection(
        requireSolutions(module, "--live"),
        module.exercises().stream().filter(other -> !other.equals(exercise)).toList());
  }

  /** Reads the current contents of the selected files. */
  public ModuleSources readSources() {
    return ModuleSources.readWorkingTree(module).withSolutions(solvedExercises);
  }

  /** Creates a watcher for all files that {@link #readSources} reads. */
  public FileWatcher createWatcher() throws IOException {
    FileWatcher watcher =
        new FileWatcher(
            List.of(module.directory().resolve("src"), module.solutionsDirectory().resolve("src")));
    watcher.setPriorityFiles(
        module.exercises().stream()
            .flatMap(exercise -> exercise.files().stream())
            .map(ExerciseFile::workingCopy)
            .toList());
    return watcher;
  }

  /** Returns the first exercise that uses the working tree, or else the module's first exercise. */
  public ExerciseDefinition getInitialExercise() {
    return module.exercises().stream()
        .filter(exercise -> !solvedExercises.contains(exercise))
        .findFirst()
        .orElse(module.exercises().getFirst());
  }

  /** Returns a short description of this selection for the status bar. */
  public String getLabel() {
    if (solvedExercises.isEmpty()) {
      return "your code";
    }
    return solvedExercises.equals(module.exercises())
        ? "solutions"
        : getInitialExercise().id() + " live";
  }

  private static CourseModule requireSolutions(CourseModule module, String option) {
    if (!module.hasSolutions()) {
      throw new LockstepException(
          "This copy of the course has no solutions for %s. Omit %s to run your own code."
              .formatted(module.name(), option));
    }
    return module;
  }
}
