package lockstep.course;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One {@code [[exercise]]} table of a module's manifest.
 *
 * @param moduleName the name of the module's directory
 * @param files the files that the starter, the solution and a submission all have
 * @param directory the directory whose other Java files also belong to the exercise
 * @param testClassName the qualified name of the class with the public checks
 * @param hiddenTestClassName that of the class with the hidden checks, if {@code solutions/} has
 *     one
 * @param prerequisiteIds the ids of the earlier exercises whose code this one calls
 * @param solutionIsSchedule whether the student's task is to find a failing schedule, so that
 *     showing one would disclose the solution
 * @param explanation the text to show after the exercise passes
 */
public record ExerciseDefinition(
    String id,
    String moduleName,
    String title,
    List<ExerciseFile> files,
    Optional<ExerciseDirectory> directory,
    String testClassName,
    Optional<String> hiddenTestClassName,
    List<String> prerequisiteIds,
    boolean solutionIsSchedule,
    Optional<String> explanation,
    List<ExerciseStep> steps) {

  public int getMaxPoints() {
    return steps.stream().mapToInt(ExerciseStep::points).sum();
  }

  /** Returns the sum of the points of the steps whose numbers are in {@code passedSteps}. */
  public int sumPoints(Collection<Integer> passedSteps) {
    return steps.stream()
        .filter(step -> passedSteps.contains(step.number()))
        .mapToInt(ExerciseStep::points)
        .sum();
  }

  /** Returns the public test class, followed by the hidden one if it exists. */
  public List<String> getTestClassNames() {
    return Stream.concat(Stream.of(testClassName), hiddenTestClassName.stream()).toList();
  }

  /** Returns the paths of its files, relative to the module directory. */
  public List<String> getPaths() {
    return files.stream().map(ExerciseFile::path).toList();
  }

  /** Returns whether the module-relative {@code path} is one of its files or in its directory. */
  public boolean ownsPath(String path) {
    return getPaths().contains(path)
        || directory.filter(owned -> owned.containsSource(path)).isPresent();
  }

  /** As {@link #ownsPath}, for an absolute path in the working tree. */
  public boolean ownsWorkingFile(Path file) {
    return files.stream().map(ExerciseFile::workingCopy).anyMatch(file::equals)
        || directory.filter(owned -> owned.containsWorkingFile(file)).isPresent();
  }

  /**
   * Lists its files, and then the others that its directory has in the working tree or in the
   * solution. Any version of the latter may be absent.
   */
  public List<ExerciseFile> listOwnedFiles() {
    return Stream.concat(
            files.stream(), directory.stream().flatMap(owned -> owned.listFiles().stream()))
        .distinct()
        .toList();
  }

  /** Lists the owned files that one version has, such as {@code ExerciseFile::solution}. */
  public List<ExerciseFile> listFilesOf(Function<ExerciseFile, Path> versionSelector) {
    return listOwnedFiles().stream()
        .filter(file -> files.contains(file) || Files.exists(versionSelector.apply(file)))
        .toList();
  }
}
