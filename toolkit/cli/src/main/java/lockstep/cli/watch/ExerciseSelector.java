package lockstep.cli.watch;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.race.db.DatabaseEngine;
import org.jspecify.annotations.Nullable;

/** Selects the current exercise of watch mode. */
final class ExerciseSelector {
  private final @Nullable String selection;
  private final DatabaseEngine engine;
  private final Set<String> skippedIds = new HashSet<>();
  private Course course;
  private List<ExerciseDefinition> exercises;
  private Optional<ExerciseDefinition> currentExercise = Optional.empty();

  ExerciseSelector(Course course, @Nullable String selection, DatabaseEngine engine) {
    this.engine = engine;
    this.selection = selection;
    this.course = course;
    exercises = selectExercises(course);
  }

  Course getCourse() {
    return course;
  }

  DatabaseEngine getDatabaseEngine() {
    return engine;
  }

  ProgressStore getProgressStore() {
    return new ProgressStore(course, engine);
  }

  /** Returns empty if all selected exercises are solved. */
  Optional<ExerciseDefinition> getCurrentExercise() {
    return currentExercise;
  }

  List<CourseModule> getModules() {
    return exercises.stream()
        .map(ExerciseDefinition::moduleName)
        .distinct()
        .map(course::getModule)
        .toList();
  }

  List<ExerciseProgress> getProgress() throws IOException {
    return getProgressStore().getProgress(exercises);
  }

  /** Formats the selected exercises as a command-line argument. */
  String formatSelection() {
    return selection != null
        ? selection.replace(" ", "")
        : getModules().stream()
            .map(module -> "%02d".formatted(module.number()))
            .collect(joining(","));
  }

  /** Returns the first unsolved exercise of the course after the last selected one. */
  Optional<ExerciseDefinition> findNextAfterSelection() throws IOException {
    List<ExerciseDefinition> allExercises = course.getExercises();
    return getProgressStore()
        .getProgress(
            allExercises.subList(
                allExercises.indexOf(exercises.getLast()) + 1, allExercises.size()))
        .stream()
        .filter(progress -> !progress.isSolved())
        .map(ExerciseProgress::exercise)
        .findFirst();
  }

  /** Selects the first unsolved exercise, preferring the current module. Skipped ones come last. */
  void selectNextUnsolved() throws IOException {
    List<ExerciseDefinition> unsolved =
        getProgress().stream()
            .filter(progress -> !progress.isSolved())
            .map(ExerciseProgress::exercise)
            .toList();
    if (unsolved.stream().map(ExerciseDefinition::id).allMatch(skippedIds::contains)) {
      skippedIds.clear();
    }
    String currentModule = currentExercise.map(ExerciseDefinition::moduleName).orElse(null);
    currentExercise =
        unsolved.stream()
            .filter(exercise -> !skippedIds.contains(exercise.id()))
            .min(Comparator.comparing(exercise -> !exercise.moduleName().equals(currentModule)));
  }

  void skipCurrent() throws IOException {
    currentExercise.ifPresent(exercise -> skippedIds.add(exercise.id()));
    selectNextUnsolved();
  }

  /**
   * Selects the exercise that owns one of {@code savedFiles}, because the student is editing it.
   */
  void selectBySavedFiles(Set<Path> savedFiles) throws IOException {
    Predicate<ExerciseDefinition> ownsSavedFile =
        exercise -> savedFiles.stream().anyMatch(exercise::ownsWorkingFile);
    if (currentExercise.filter(ownsSavedFile).isEmpty()) {
      currentExercise =
          exercises.stream().filter(ownsSavedFile).findFirst().or(() -> currentExercise);
    }
    if (currentExercise.isEmpty()) {
      selectNextUnsolved();
    }
    currentExercise.ifPresent(exercise -> skippedIds.remove(exercise.id()));
  }

  /** Reloads the manifests, and keeps the current exercise if its id still exists. */
  void reloadCourse() {
    Course reloaded = Course.load(course.root());
    exercises = selectExercises(reloaded);
    course = reloaded;
    String id = currentExercise.map(ExerciseDefinition::id).orElse(null);
    currentExercise = exercises.stream().filter(exercise -> exercise.id().equals(id)).findFirst();
  }

  private List<ExerciseDefinition> selectExercises(Course source) {
    return selection == null ? source.getExercises() : source.selectExercises(selection);
  }
}
