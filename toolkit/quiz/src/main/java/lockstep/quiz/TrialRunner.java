package lockstep.quiz;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lockstep.checks.DeclaredCheck;
import lockstep.checks.sampling.RaceSample;
import lockstep.checks.sampling.ScheduleSampler;
import lockstep.course.ExerciseDefinition;
import lockstep.io.VersionedJson;
import lockstep.runner.CheckResult;
import lockstep.runner.CpuLimits;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;

/** Runs race checks in one worker JVM, which can also sample their schedules. */
final class TrialRunner implements AutoCloseable {
  private static final CpuLimits LIMITS =
      new CpuLimits(CpuLimits.DEFAULT.perCheck(), Duration.ofSeconds(30));

  private final ModuleCompiler compiler;
  private final ExerciseRunner runner;

  TrialRunner(ModuleCompiler compiler, WorkerJvmConfig jvmConfig) {
    this.compiler = compiler;
    runner =
        new ExerciseRunner(
            compiler,
            jvmConfig.withOptions(List.of("-D" + ScheduleSampler.ENABLED_PROPERTY + "=true")),
            LIMITS);
  }

  /** Returns the public race checks, or empty if the variant does not compile. */
  Optional<List<DeclaredCheck>> findRaces(ExerciseDefinition exercise, CodeVariant variant)
      throws InterruptedException {
    return compile(exercise, variant)
        .map(module -> DeclaredCheck.readAll(module.getTestClassFile(exercise.testClassName())))
        .map(checks -> checks.stream().filter(DeclaredCheck::scenario).toList());
  }

  /** Returns empty if the variant does not compile, exceeds a limit or is not deterministic. */
  Optional<RaceTrial> runTrial(
      ExerciseDefinition exercise, CodeVariant variant, DeclaredCheck check)
      throws InterruptedException {
    Optional<CompiledModule> module = compile(exercise, variant);
    if (module.isEmpty()) {
      return Optional.empty();
    }
    CheckResult result = runCheck(module.get(), exercise, check);
    String report = result.formatFullMessage();
    boolean isRepeatable =
        result.isPassed()
            || (!result.timedOut()
                && !ScheduleSampler.containsCurrentDate(report)
                && report.equals(runCheck(module.get(), exercise, check).formatFullMessage()));
    return isRepeatable ? Optional.of(new RaceTrial(result)) : Optional.empty();
  }

  /** Returns {@link RaceSample#EMPTY} if the variant does not compile or exceeds a limit. */
  RaceSample sampleRace(ExerciseDefinition exercise, CodeVariant variant, DeclaredCheck check)
      throws InterruptedException {
    Optional<CompiledModule> compiled = compile(exercise, variant);
    if (compiled.isEmpty()) {
      return RaceSample.EMPTY;
    }
    CompiledModule module = compiled.get();
    Map<String, byte[]> resources = new TreeMap<>(module.resources());
    resources.put(ScheduleSampler.REQUEST_RESOURCE, new byte[0]);
    CompiledModule request =
        new CompiledModule(
            module.mainClasses(), module.testClasses(), resources, module.libraries());
    return runCheck(request, exercise, check)
        .searchSummary()
        .flatMap(TrialRunner::parseSample)
        .orElse(RaceSample.EMPTY);
  }

  @Override
  public void close() {
    runner.close();
  }

  private CheckResult runCheck(
      CompiledModule module, ExerciseDefinition exercise, DeclaredCheck check)
      throws InterruptedException {
    return runner.runCheck(module, exercise.testClassName(), check, false, LIMITS);
  }

  private Optional<CompiledModule> compile(ExerciseDefinition exercise, CodeVariant variant)
      throws InterruptedException {
    return compiler.build(variant.sources(), exercise, List.of(exercise.testClassName()))
            instanceof BuildResult.Success success
        ? Optional.of(success.compiledModule())
        : Optional.empty();
  }

  private static Optional<RaceSample> parseSample(String summary) {
    try {
      return Optional.of(VersionedJson.fromText(summary, RaceSample.class));
    } catch (IOException samplingFailed) {
      return Optional.empty();
    }
  }
}
