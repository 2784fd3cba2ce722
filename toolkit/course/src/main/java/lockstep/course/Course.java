package lockstep.course;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/** The modules in a course directory, sorted by number. */
public record Course(Path root, List<CourseModule> modules) {

  /**
   * Parses the manifest of every {@code module-NN-name} directory in {@code root}.
   *
   * @throws LockstepException if there is no module, two have the same number, or a manifest is
   *     invalid
   */
  public static Course load(Path root) {
    Path absoluteRoot = root.toAbsolutePath().normalize();
    List<CourseModule> modules = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(absoluteRoot)) {
      for (Path entry : entries) {
        if (ManifestParser.isModule(entry)) {
          modules.add(ManifestParser.parse(entry));
        }
      }
    } catch (IOException e) {
      throw new LockstepException("Cannot read the course in " + absoluteRoot + ": " + e, e);
    }
    if (modules.isEmpty()) {
      throw new LockstepException(
          absoluteRoot + " has no module-NN-name directory with exercises.");
    }
    modules.sort(Comparator.comparingInt(CourseModule::number));
    for (int i = 1; i < modules.size(); i++) {
      if (modules.get(i - 1).number() == modules.get(i).number()) {
        throw new LockstepException(
            "The directories %s and %s have the same number. Move or renumber one of them."
                .formatted(modules.get(i - 1).name(), modules.get(i).name()));
      }
    }
    return new Course(absoluteRoot, List.copyOf(modules));
  }

  public List<ExerciseDefinition> getExercises() {
    return modules.stream().flatMap(module -> module.exercises().stream()).toList();
  }

  /**
   * Returns an exercise by its id, such as {@code 1.2} or {@code 01.2}.
   *
   * @throws LockstepException if there is no such exercise
   */
  public ExerciseDefinition getExercise(String id) {
    for (ExerciseDefinition exercise : getExercises()) {
      if (exercise.id().equals(stripLeadingZeros(id))) {
        return exercise;
      }
    }
    throw new LockstepException("There is no exercise '" + id + "'. " + describeExerciseIds());
  }

  /**
   * Returns a module by its number, such as {@code 3} or {@code 03}, or by its directory name.
   *
   * @throws LockstepException if there is no such module
   */
  public CourseModule getModule(String numberOrName) {
    // Shell completion appends a separator to a directory name.
    String requested = stripLeadingZeros(numberOrName).replaceFirst("[/\\\\]$", "");
    for (CourseModule module : modules) {
      if (module.name().equals(requested) || String.valueOf(module.number()).equals(requested)) {
        return module;
      }
    }
    throw new LockstepException(
        "There is no module '" + numberOrName + "'. " + describeExerciseIds());
  }

  public CourseModule getModuleOf(ExerciseDefinition exercise) {
    return getModule(exercise.moduleName());
  }

  /**
   * Returns the selected exercises in course order, without duplicates.
   *
   * @param selection comma-separated exercise ids and modules, such as {@code 1.2,03}
   * @throws LockstepException if an exercise or module does not exist
   */
  public List<ExerciseDefinition> selectExercises(String selection) {
    Set<String> ids = new HashSet<>();
    for (String part : selection.split(",", -1)) {
      if (part.contains(".")) {
        ids.add(getExercise(part).id());
      } else {
        getModule(part).exercises().forEach(exercise -> ids.add(exercise.id()));
      }
    }
    return getExercises().stream().filter(exercise -> ids.contains(exercise.id())).toList();
  }

  /** Formats a whole module as "03" and a single exercise as "3.1". */
  public String formatSelection(List<ExerciseDefinition> exercises, String separator) {
    return exercises.stream()
        .map(
            exercise -> {
              CourseModule module = getModuleOf(exercise);
              return exercises.containsAll(module.exercises())
                  ? "%02d".formatted(module.number())
                  : exercise.id();
            })
        .distinct()
        .collect(joining(separator));
  }

  /** Returns the path relative to the course root, with forward slashes, for messages and JSON. */
  public String toRelativePath(Path file) {
    return TextFiles.toRelativePath(root, file);
  }

  private String describeExerciseIds() {
    return modules.stream()
        .map(CourseModule::exercises)
        .map(
            moduleExercises ->
                moduleExercises.getFirst().id()
                    + (moduleExercises.size() > 1 ? " to " + moduleExercises.getLast().id() : ""))
        .collect(joining(", ", "The course has ", "."));
  }

  private static String stripLeadingZeros(String text) {
    return text.strip().replaceFirst("^0+(?=\\d)", "");
  }
}
