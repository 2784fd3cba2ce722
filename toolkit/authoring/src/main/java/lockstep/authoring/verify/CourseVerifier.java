package lockstep.authoring.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;

/** Verifies exercises using their starter and solution files. The working files are ignored. */
public final class CourseVerifier {
  private final Course course;
  private final DatabaseEngine engine;

  public CourseVerifier(Course course) {
    this(course, DatabaseEngine.H2);
  }

  private CourseVerifier(Course course, DatabaseEngine engine) {
    this.course = course;
    this.engine = engine;
  }

  /**
   * Returns a verifier that runs starters and solutions on a database server and skips the patches.
   */
  public CourseVerifier withDatabaseServer(DatabaseEngine engine) {
    return new CourseVerifier(course, engine);
  }

  /**
   * Verifies {@code exercises} in parallel. Module-level problems are included in the report of the
   * first listed exercise of that module.
   *
   * @param progressListener receives each report, in the order of {@code exercises}
   * @throws LockstepException if a module has no solutions directory
   */
  public List<VerificationReport> verify(
      List<ExerciseDefinition> exercises, Consumer<VerificationReport> progressListener)
      throws InterruptedException {
    for (ExerciseDefinition exercise : exercises) {
      if (!course.getModuleOf(exercise).hasSolutions()) {
        throw new LockstepException(
            "Verification requires the solutions, but this directory is missing: solutions/"
                + exercise.moduleName()
                + ".");
      }
    }
    try (ModuleCompiler compiler = new ModuleCompiler(course)) {
      return ExerciseRunnerPool.processExercises(
          course,
          compiler,
          exercises,
          (runner, exercise) ->
              verifyExercise(compiler, runner, exercise, isFirstOfModule(exercise, exercises)),
          progressListener);
    }
  }

  private VerificationReport verifyExercise(
      ModuleCompiler compiler,
      ExerciseRunner runner,
      ExerciseDefinition exercise,
      boolean includeModuleRules)
      throws InterruptedException {
    CourseModule module = course.getModuleOf(exercise);
    LayoutRules layout = new LayoutRules(course, module);
    if (!layout.findMissingFiles().isEmpty()) {
      return new VerificationReport(exercise, 0, 0, layout.findMissingFiles());
    }
    VerificationReport report =
        new ExerciseVerifier(compiler, runner, module, exercise, engine).verify();
    List<String> problems = new ArrayList<>(report.problems());
    if (includeModuleRules) {
      problems.addAll(layout.findUnusedFiles());
      if (report.problems().isEmpty()) {
        problems.addAll(verifyModuleBuilds(compiler, module));
      }
    }
    return new VerificationReport(
        exercise, report.mistakeCount(), report.alternativeCount(), List.copyOf(problems));
  }

  /**
   * Compiles the whole module as Maven does. The runner compiles only the files that one exercise
   * uses, so it can miss errors.
   */
  private static List<String> verifyModuleBuilds(ModuleCompiler compiler, CourseModule module)
      throws InterruptedException {
    for (ModuleSources sources :
        List.of(ModuleSources.readStarters(module), ModuleSources.readSolutions(module))) {
      BuildResult build = compiler.build(sources, List.of());
      if (build instanceof BuildResult.Failure failure) {
        return List.of("The module cannot be built as a whole:\n" + failure.message());
      }
      if (build instanceof BuildResult.Success success
          && !module.application().map(success.compiledModule()::hasMainClass).orElse(true)) {
        return List.of(
            "The manifest's application, "
                + module.application().get()
                + ", is not a class of the module.");
      }
    }
    return List.of();
  }

  private static boolean isFirstOfModule(
      ExerciseDefinition exercise, List<ExerciseDefinition> exercises) {
    return exercises.stream()
        .takeWhile(other -> !other.equals(exercise))
        .noneMatch(other -> other.moduleName().equals(exercise.moduleName()));
  }
}
