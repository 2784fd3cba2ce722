package lockstep.grader.execution;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.course.JavaTokenizer;
import lockstep.course.ModuleLibraries;
import lockstep.course.ModuleSources;
import lockstep.course.selection.PreparedSubmission;
import lockstep.io.Sha256;
import lockstep.runner.process.ToolkitClassPath;

/** The graded exercises, with a snapshot of their starter and solution sources. */
public final class Assignment {
  private final Course course;
  private final List<ExerciseDefinition> exercises;
  private final Map<String, ModuleSources> startersByModule = new LinkedHashMap<>();
  private final Map<String, ModuleSources> solutionsByModule = new LinkedHashMap<>();
  private final Map<String, String> moduleVersions = new TreeMap<>();
  private final String toolkitVersion = ToolkitClassPath.computeVersion();
  private final String version;

  public Assignment(Course course, List<ExerciseDefinition> exercises) {
    this.course = course;
    this.exercises = exercises;
    for (CourseModule module : exercises.stream().map(course::getModuleOf).distinct().toList()) {
      ModuleSources starterSources = ModuleSources.readStarters(module);
      ModuleSources solutionSources = starterSources.withSolutions(module.exercises());
      startersByModule.put(module.name(), starterSources);
      solutionsByModule.put(module.name(), solutionSources);
      moduleVersions.put(
          module.name(),
          Sha256.hash(
              starterSources.texts()
                  + "\0"
                  + solutionSources.texts()
                  + "\0"
                  + starterSources.resources()
                  + String.join(",", module.allowedApi())
                  + ModuleLibraries.of(module).computeVersion()));
    }
    String points =
        exercises.stream()
            .map(
                exercise ->
                    exercise.id()
                        + exercise.prerequisiteIds()
                        + exercise.steps().stream().map(ExerciseStep::points).toList())
            .collect(joining());
    version = Sha256.hash(moduleVersions + points).substring(0, 12);
  }

  public Course getCourse() {
    return course;
  }

  public List<ExerciseDefinition> getExercises() {
    return exercises;
  }

  public List<String> getExerciseIds() {
    return exercises.stream().map(ExerciseDefinition::id).toList();
  }

  public int getMaxPoints() {
    return exercises.stream().mapToInt(ExerciseDefinition::getMaxPoints).sum();
  }

  /** Returns a hash of the checks, the given code, the solutions and the points. */
  public String getVersion() {
    return version;
  }

  public String getTitle() {
    return startersByModule.values().stream()
        .map(sources -> sources.module().title())
        .collect(joining(", "));
  }

  /** Returns the jars of the modules' own libraries, which must exist before a sandbox starts. */
  public List<Path> resolveLibraryJars() throws InterruptedException {
    List<Path> jars = new ArrayList<>();
    for (ModuleSources sources : startersByModule.values()) {
      jars.addAll(ModuleLibraries.of(sources.module()).resolveJars());
    }
    return jars;
  }

  public ModuleSources getStarterSources(ExerciseDefinition exercise) {
    return Objects.requireNonNull(startersByModule.get(exercise.moduleName()));
  }

  public ModuleSources getSolutionSources(ExerciseDefinition exercise) {
    return Objects.requireNonNull(solutionsByModule.get(exercise.moduleName()));
  }

  /** Returns whether a file of {@code exercise} differs from its starter in more than comments. */
  public boolean hasChangedCode(ExerciseDefinition exercise, PreparedSubmission submission) {
    Map<String, String> starters = getStarterSources(exercise).texts();
    return submission.getModuleSources(exercise.moduleName()).stream()
        .filter(source -> exercise.ownsPath(source.path()))
        .anyMatch(
            source ->
                !JavaTokenizer.hasSameTokens(
                    source.text(), starters.getOrDefault(source.path(), "")));
  }

  /** Returns the files of the graded exercises and the student's helper classes. */
  public List<PreparedSubmission.SubmittedSource> selectGradedSources(
      PreparedSubmission submission) {
    return submission.sources().stream()
        .filter(
            source ->
                course.getModule(source.module()).exercises().stream()
                    .filter(exercise -> exercise.ownsPath(source.path()))
                    .allMatch(exercises::contains))
        .toList();
  }

  List<ExerciseDefinition> getPrerequisites(ExerciseDefinition exercise) {
    return course.getModuleOf(exercise).getPrerequisites(exercise);
  }

  /** Hashes every input of the check runs of {@code exercise}. Points are excluded. */
  String computeInputDigest(ExerciseDefinition exercise, PreparedSubmission submission) {
    return Sha256.hash(
        List.of(
                toolkitVersion,
                Objects.requireNonNull(moduleVersions.get(exercise.moduleName())),
                exercise.testClassName(),
                exercise.getPaths(),
                exercise.steps().size(),
                getPrerequisites(exercise).stream().map(ExerciseDefinition::getPaths).toList(),
                submission.getModuleSources(exercise.moduleName()).stream()
                    .map(source -> source.path() + Sha256.hash(source.text()))
                    .toList())
            .toString());
  }
}
