package lockstep.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lockstep.checks.DeclaredCheck;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.ClassArchive;
import lockstep.runner.process.WorkerJvmConfig;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks of one exercise at a time in a worker JVM. The list of checks comes from the
 * test's class file and no module code is loaded in this JVM, so student code cannot remove a check
 * from the result.
 */
public final class ExerciseRunner implements AutoCloseable {
  private static final String BUILD_FAILED_MESSAGE =
      "Not run, because the code could not be built.";

  // Libraries stay loaded, so the warm-up compiles them early. A module's classes are replaced at
  // each save, and keep the default thresholds.
  private static final List<String> EARLY_JIT_OPTIONS =
      Stream.concat(
              Stream.of("-XX:CompileCommand=quiet"),
              Stream.of("java", "jdk", "sun", "org", "net", "lockstep")
                  .map("-XX:CompileCommand=CompileThresholdScaling,%s/*.*,0.1"::formatted))
          .toList();

  private final ModuleCompiler compiler;
  private final boolean ownsCompiler;
  private final CpuLimits limits;
  private final CheckWorkerClient workerClient;
  private @Nullable ParallelCheckExecutor parallelExecutor;

  /** Creates a runner with a compiler of its own. */
  public ExerciseRunner(Course course) {
    this(new ModuleCompiler(course), true, createLocalJvmConfig(course), CpuLimits.DEFAULT);
  }

  /** Creates a runner that uses {@code sharedCompiler} and does not close it. */
  public ExerciseRunner(Course course, ModuleCompiler sharedCompiler) {
    this(sharedCompiler, createLocalJvmConfig(course), CpuLimits.DEFAULT);
  }

  /**
   * Creates a runner with a custom check JVM, such as a sandboxed one. It does not close {@code
   * compiler}.
   */
  public ExerciseRunner(ModuleCompiler compiler, WorkerJvmConfig jvmConfig, CpuLimits limits) {
    this(compiler, false, jvmConfig, limits);
  }

  private ExerciseRunner(
      ModuleCompiler compiler, boolean ownsCompiler, WorkerJvmConfig jvmConfig, CpuLimits limits) {
    this.compiler = compiler;
    this.ownsCompiler = ownsCompiler;
    workerClient = new CheckWorkerClient(jvmConfig);
    this.limits = limits;
  }

  /**
   * Creates the class data sharing archive that speeds up worker startup. Takes a few seconds, once
   * per toolkit build.
   */
  public static void createClassArchive(Path courseRoot) throws InterruptedException {
    ClassArchive archive = new ClassArchive(courseRoot);
    try {
      archive.create(ClassArchiveMain.class);
    } catch (IOException e) {
      throw new LockstepException("Cannot write " + archive.getFile() + ": " + e, e);
    }
  }

  /**
   * Creates a warmed-up runner for many runs that stop on failure. It uses a second check worker,
   * if the computer has a processor for it.
   */
  public static ExerciseRunner createForWatchMode(Course course) {
    WorkerJvmConfig jvmConfig = createLocalJvmConfig(course).withOptions(EARLY_JIT_OPTIONS);
    ExerciseRunner runner =
        new ExerciseRunner(new ModuleCompiler(course), true, jvmConfig, CpuLimits.DEFAULT);
    if (Runtime.getRuntime().availableProcessors() > 1) {
      runner.parallelExecutor = new ParallelCheckExecutor(jvmConfig, CpuLimits.DEFAULT);
    }
    runner.warmUp();
    return runner;
  }

  /** Starts and warms up the workers in the background. Useful before running many checks. */
  public void warmUp() {
    if (parallelExecutor == null) {
      workerClient.warmUp();
    } else {
      parallelExecutor.warmUp();
    }
    compiler.warmUp();
  }

  /**
   * Compiles {@code sources} and runs the checks that {@code options} select.
   *
   * @return one result for every declared check, including those that did not run
   * @throws InterruptedException if the thread is interrupted; the runner remains usable
   * @throws LockstepException if a worker cannot start, or the hidden test does not compile against
   *     the starters
   */
  public ExerciseResult runChecks(
      ExerciseDefinition exercise, ModuleSources sources, RunOptions options)
      throws InterruptedException {
    if (parallelExecutor == null) {
      workerClient.startWorker();
    }
    List<CheckResult> results = new ArrayList<>();
    Optional<String> buildError =
        runTestClass(exercise, exercise.testClassName(), sources, options, results);
    ExerciseResult publicResult = new ExerciseResult(exercise, buildError, List.copyOf(results));
    return options.includesHidden()
        ? runHiddenChecks(publicResult, sources, options)
        : publicResult;
  }

  /**
   * Runs the exercise's hidden checks, if it has any.
   *
   * @return {@code publicResult} with the hidden checks' results appended
   */
  public ExerciseResult runHiddenChecks(
      ExerciseResult publicResult, ModuleSources sources, RunOptions options)
      throws InterruptedException {
    ExerciseDefinition exercise = publicResult.exercise();
    List<CheckResult> results = new ArrayList<>(publicResult.checks());
    if (exercise.hiddenTestClassName().isPresent()) {
      runTestClass(exercise, exercise.hiddenTestClassName().get(), sources, options, results);
    }
    return new ExerciseResult(exercise, publicResult.buildError(), List.copyOf(results));
  }

  /** Runs one check of a compiled module on H2, for a caller that chooses the order and limits. */
  public CheckResult runCheck(
      CompiledModule compiledModule,
      String testClassName,
      DeclaredCheck check,
      boolean hidden,
      CpuLimits checkLimits)
      throws InterruptedException {
    if (!workerClient.isLoaded(compiledModule, testClassName, RunOptions.ALL)) {
      workerClient.loadTestClass(compiledModule, testClassName, RunOptions.ALL);
    }
    return workerClient.runCheck(check, hidden, checkLimits);
  }

  /** Kills the check worker, unless its garbage collector can unload all code that it has run. */
  public void replaceWorkerUnlessUnloaded() throws InterruptedException {
    workerClient.replaceWorkerUnlessUnloaded();
  }

  /** Kills the check worker. The next check starts a new one. */
  public void replaceWorker() {
    workerClient.close();
  }

  @Override
  public void close() {
    workerClient.close();
    if (parallelExecutor != null) {
      parallelExecutor.close();
    }
    if (ownsCompiler) {
      compiler.close();
    }
  }

  /** Appends a result for each check to {@code results}, and returns the build error, if any. */
  private Optional<String> runTestClass(
      ExerciseDefinition exercise,
      String testClassName,
      ModuleSources sources,
      RunOptions options,
      List<CheckResult> results)
      throws InterruptedException {
    boolean hidden = !testClassName.equals(exercise.testClassName());
    switch (compiler.build(sources, exercise, List.of(testClassName))) {
      case BuildResult.Success success -> {
        CompiledModule module = success.compiledModule();
        List<DeclaredCheck> checks = DeclaredCheck.readAll(module.getTestClassFile(testClassName));
        if (parallelExecutor != null && ParallelCheckExecutor.supports(options)) {
          parallelExecutor.runChecks(module, testClassName, checks, hidden, options, results);
          return Optional.empty();
        }
        workerClient.loadTestClass(module, testClassName, options);
        for (DeclaredCheck check : checks) {
          Optional<String> skipReason = options.findSkipReason(check, results);
          if (skipReason.isPresent()) {
            results.add(CheckResult.ofNotRun(check, hidden, skipReason.get()));
          } else if (options.isPassedRace(check)) {
            results.add(CheckResult.ofPassed(check, hidden));
          } else {
            results.add(workerClient.runCheck(check, hidden, limits));
          }
        }
        // Unloading now lets a replacement warm up before the next run.
        workerClient.unloadTestClass();
        return Optional.empty();
      }
      case BuildResult.Failure failure -> {
        // ExerciseResult.buildError covers only the public test, so a hidden test's error goes into
        // each check's message.
        String reason = hidden ? failure.message() : BUILD_FAILED_MESSAGE;
        findChecksUsingStarters(exercise, testClassName, sources)
            .forEach(check -> results.add(CheckResult.ofNotRun(check, hidden, reason)));
        return Optional.of(failure.message());
      }
    }
  }

  private List<DeclaredCheck> findChecksUsingStarters(
      ExerciseDefinition exercise, String testClassName, ModuleSources sources)
      throws InterruptedException {
    ModuleSources starters = sources.withStarters(sources.module().exercises());
    BuildResult build = compiler.build(starters, exercise, List.of(testClassName));
    // Without its list of checks, a step would pass on the public checks alone.
    if (build instanceof BuildResult.Failure failure
        && !testClassName.equals(exercise.testClassName())) {
      throw new LockstepException(testClassName + " does not compile:\n" + failure.message());
    }
    return build instanceof BuildResult.Success success
        ? DeclaredCheck.readAll(success.compiledModule().getTestClassFile(testClassName))
        : List.of();
  }

  /** For the user's own code, which may use the database server's password. */
  private static WorkerJvmConfig createLocalJvmConfig(Course course) {
    return WorkerJvmConfig.forCourse(course.root())
        .withInheritedVariable(DatabaseServer.PASSWORD_VARIABLE);
  }
}
