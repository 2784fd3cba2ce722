package lockstep.course;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A lesson and its exercises.
 *
 * @param name the directory name, such as {@code module-03-optimistic-lock}
 * @param solutionsDirectory its directory under {@code solutions/}, which a handout does not
 *     contain
 * @param application the qualified name of the web application that the lecture server runs
 * @param allowedApi the module's additions to the API allowlist
 */
public record CourseModule(
    String name,
    int number,
    String title,
    Path directory,
    Path solutionsDirectory,
    Optional<String> application,
    List<String> allowedApi,
    List<ExerciseDefinition> exercises) {

  public boolean hasSolutions() {
    return Files.isDirectory(solutionsDirectory);
  }

  /** Returns the files of all exercises in this module. */
  public List<ExerciseFile> getExerciseFiles() {
    return exercises.stream().flatMap(exercise -> exercise.files().stream()).toList();
  }

  /** Returns whether an exercise {@linkplain ExerciseDefinition#ownsPath owns} {@code path}. */
  public boolean isOwnedPath(String path) {
    return exercises.stream().anyMatch(exercise -> exercise.ownsPath(path));
  }

  /** Returns the direct and indirect prerequisites of {@code exercise}, in course order. */
  public List<ExerciseDefinition> getPrerequisites(ExerciseDefinition exercise) {
    Set<String> prerequisiteIds = new HashSet<>(exercise.prerequisiteIds());
    for (ExerciseDefinition other : exercises.reversed()) {
      if (prerequisiteIds.contains(other.id())) {
        prerequisiteIds.addAll(other.prerequisiteIds());
      }
    }
    return exercises.stream().filter(other -> prerequisiteIds.contains(other.id())).toList();
  }
}
