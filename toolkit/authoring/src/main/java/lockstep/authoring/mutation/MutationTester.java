package lockstep.authoring.mutation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import lockstep.authoring.mutation.MutantResult.Status;
import lockstep.authoring.mutation.MutationReport.Survivor;
import lockstep.authoring.verify.ExerciseRunnerPool;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import lockstep.io.TextFiles;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;

/** Runs the public and hidden checks of an exercise on each mutant of its solution. */
public final class MutationTester {
  private final Course course;
  private final ModuleCompiler compiler;
  private final ExerciseDefinition exercise;
  private final ModuleSources solutions;
  private final Set<MutantKey> equivalentKeys;
  private final Map<Mutant, MutantResult> results = new LinkedHashMap<>();
  private int cachedCount;

  private MutationTester(Course course, ModuleCompiler compiler, ExerciseDefinition exercise) {
    this.course = course;
    this.compiler = compiler;
    this.exercise = exercise;
    solutions = ModuleSources.readSolutions(course.getModuleOf(exercise));
    equivalentKeys = EquivalentMutantsFile.readKeys(course, exercise);
  }

  /**
   * Tests {@code exercises} in parallel.
   *
   * @param progressListener receives each report, in the order of {@code exercises}
   */
  public static List<MutationReport> testExercises(
      Course course, List<ExerciseDefinition> exercises, Consumer<MutationReport> progressListener)
      throws InterruptedException {
    // Mutants would evict the classes of real sources from the disk cache.
    try (ModuleCompiler compiler = ModuleCompiler.createWithReadOnlyCache(course)) {
      return ExerciseRunnerPool.processExercises(
          course,
          compiler,
          exercises,
          (runner, exercise) -> new MutationTester(course, compiler, exercise).testMutants(runner),
          progressListener);
    }
  }

  private MutationReport testMutants(ExerciseRunner runner) throws InterruptedException {
    return switch (build(solutions)) {
      case BuildResult.Success success -> testMutants(runner, success);
      case BuildResult.Failure failure ->
          MutationReport.ofProblem(exercise, "The solution cannot be built:\n" + failure.message());
    };
  }

  private MutationReport testMutants(ExerciseRunner runner, BuildResult.Success solution)
      throws InterruptedException {
    InputHasher hasher = new InputHasher(exercise, solutions, solution);
    List<ExerciseCheck> checks =
        exercise.getTestClassNames().stream()
            .flatMap(name -> hasher.readChecks(name).stream())
            .toList();
    MutantCache cache =
        new MutantCache(
            course
                .root()
                .resolve(CourseLayout.STATE_DIRECTORY)
                .resolve("cache/mutants/" + exercise.id() + ".json"),
            hasher.hashSolution(),
            checks);
    MutantExecutor executor = new MutantExecutor(runner, checks);
    Optional<CheckResult> failure = executor.runSolution(solution.compiledModule());
    if (failure.isPresent()) {
      return MutationReport.ofProblem(
          exercise,
          "The solution does not pass '%s':\n%s"
              .formatted(failure.get().name(), failure.get().formatFullMessage()));
    }
    for (ExerciseFile file : exercise.listFilesOf(ExerciseFile::solution)) {
      String starter = exercise.files().contains(file) ? TextFiles.read(file.starter()) : "";
      for (Mutant mutant :
          MutantGenerator.generateMutants(file.path(), TextFiles.read(file.solution()), starter)) {
        results.put(mutant, testMutant(mutant, executor, cache));
      }
    }
    results.values().removeIf(result -> result.status() == Status.NOT_COMPILED);
    return createReport();
  }

  private MutantResult testMutant(Mutant mutant, MutantExecutor executor, MutantCache cache)
      throws InterruptedException {
    Optional<MutantResult> cached = cache.findValidResult(mutant);
    if (cached.isPresent()) {
      cachedCount += cached.get().status() == Status.NOT_COMPILED ? 0 : 1;
      return cached.get();
    }
    MutantResult result =
        build(solutions.withSource(mutant.path(), mutant.source()))
                instanceof BuildResult.Success success
            ? executor.runMutant(
                mutant, success.compiledModule(), cache.findPreviousCheckId(mutant))
            : new MutantResult(Status.NOT_COMPILED, null);
    cache.storeResult(mutant, result);
    return result;
  }

  private BuildResult build(ModuleSources sources) throws InterruptedException {
    return compiler.build(sources, exercise, exercise.getTestClassNames());
  }

  private MutationReport createReport() {
    List<Survivor> survivors = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    Set<MutantKey> unmatchedKeys = new LinkedHashSet<>(equivalentKeys);
    String file = EquivalentMutantsFile.getRelativePath(course, exercise);
    results.forEach(
        (mutant, result) -> {
          boolean recorded = unmatchedKeys.remove(mutant.key());
          if (recorded && result.isKilled()) {
            problems.add(
                "Remove this entry from %s, because %s kills its mutant:\n  %s"
                    .formatted(file, result.checkId(), mutant.key()));
          } else if (!recorded && !result.isKilled()) {
            survivors.add(new Survivor(mutant, Optional.ofNullable(result.checkId())));
          }
        });
    unmatchedKeys.forEach(
        key ->
            problems.add(
                "Remove this entry from %s, because it matches no mutant:\n  %s"
                    .formatted(file, key)));
    int timedOutCount = countResults(Status.TIMED_OUT);
    int killedCount = countResults(Status.KILLED) + timedOutCount;
    return new MutationReport(
        exercise,
        killedCount,
        timedOutCount,
        results.size() - killedCount - survivors.size(),
        cachedCount,
        List.copyOf(survivors),
        List.copyOf(problems));
  }

  private int countResults(Status status) {
    return (int) results.values().stream().filter(result -> result.status() == status).count();
  }
}
