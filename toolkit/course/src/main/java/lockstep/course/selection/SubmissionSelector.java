package lockstep.course.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;

/** Selects the sources to grade from the Java files of a submission. Thread-safe. */
public final class SubmissionSelector {
  private final List<ExerciseDefinition> exercises;
  private final List<ModuleClassIndex> modules;
  private final List<ModuleClassIndex> gradedModules;

  public SubmissionSelector(Course course, List<ExerciseDefinition> exercises) {
    this(course.modules().stream().map(ModuleSources::readStarters).toList(), exercises);
  }

  /** Creates a selector from the starters and given files of every module of the course. */
  public SubmissionSelector(List<ModuleSources> starters, List<ExerciseDefinition> exercises) {
    this.exercises = exercises;
    modules = starters.stream().map(ModuleClassIndex::new).toList();
    gradedModules =
        modules.stream()
            .filter(module -> exercises.stream().anyMatch(module.getModule().exercises()::contains))
            .toList();
  }

  /**
   * Selects the exercise files and helper classes and corrects packaging errors.
   *
   * @return empty if {@code files} contains no file of a graded exercise
   * @throws NeedsReviewException if the selection is ambiguous or over a limit
   */
  public Optional<PreparedSubmission> selectSources(List<SubmittedJavaFile> files)
      throws NeedsReviewException {
    List<String> repairs = new ArrayList<>();
    List<String> editedGivenFiles = new ArrayList<>();
    List<PreparedSubmission.SubmittedSource> sources = new ArrayList<>();
    for (ModuleClassIndex module : gradedModules) {
      List<ModuleClassIndex> otherGradedModules = new ArrayList<>(gradedModules);
      otherGradedModules.remove(module);
      SourceSelector selector = new SourceSelector(module, modules, repairs);
      sources.addAll(selector.selectSources(files, otherGradedModules));
      editedGivenFiles.addAll(selector.getEditedGivenFiles());
    }
    Set<String> selectedPaths = new TreeSet<>();
    sources.forEach(source -> selectedPaths.add(source.module() + "/" + source.path()));
    List<String> expectedPaths =
        exercises.stream()
            .flatMap(
                exercise ->
                    exercise.getPaths().stream().map(path -> exercise.moduleName() + "/" + path))
            .toList();
    if (expectedPaths.stream().noneMatch(selectedPaths::contains)) {
      return Optional.empty();
    }
    expectedPaths.stream()
        .filter(path -> !selectedPaths.contains(path))
        .forEach(path -> repairs.add(path + " was not submitted, so its starter was used."));
    return Optional.of(
        new PreparedSubmission(
            List.copyOf(sources), List.copyOf(repairs), List.copyOf(editedGivenFiles)));
  }
}
