package lockstep.authoring.mutation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.authoring.mutation.MutantResult.Status;
import lockstep.io.LockstepException;
import lockstep.runner.CheckResult;
import lockstep.runner.CpuLimits;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.CompiledModule;

/** Runs the checks of one exercise on mutants, with the checks most likely to fail first. */
final class MutantExecutor {
  // Enough for the first check in a new worker, which also loads JUnit and H2.
  private static final Duration BASE_CPU_LIMIT = Duration.ofSeconds(3);
  private static final int SOLUTION_DURATION_FACTOR = 4;

  private final ExerciseRunner runner;
  private final List<ExerciseCheck> checks;
  private final Map<ExerciseCheck, Duration> solutionDurations = new HashMap<>();
  private final Map<String, List<ExerciseCheck>> checkOrderByMember = new HashMap<>();

  MutantExecutor(ExerciseRunner runner, List<ExerciseCheck> checks) {
    this.runner = runner;
    this.checks = new ArrayList<>(checks);
  }

  /**
   * Runs and times every check on the solution. Call it before {@link #runMutant}.
   *
   * @return the first check that did not pass, which would make every kill meaningless
   */
  Optional<CheckResult> runSolution(CompiledModule solution) throws InterruptedException {
    for (ExerciseCheck check : checks) {
      long startNanos = System.nanoTime();
      CheckResult result = runCheck(solution, check, CpuLimits.DEFAULT);
      if (!result.isPassed()) {
        return Optional.of(result);
      }
      solutionDurations.put(check, Duration.ofNanos(System.nanoTime() - startNanos));
    }
    checks.sort(Comparator.comparing(this::getSolutionDuration));
    return Optional.empty();
  }

  /**
   * Stops at the first check that fails.
   *
   * @param firstCheckId the check to try before the ones that killed other mutants of the member
   */
  MutantResult runMutant(Mutant mutant, CompiledModule compiled, Optional<String> firstCheckId)
      throws InterruptedException {
    List<ExerciseCheck> memberOrder =
        checkOrderByMember.computeIfAbsent(
            mutant.key().member(), member -> new ArrayList<>(checks));
    List<ExerciseCheck> order = new ArrayList<>(memberOrder);
    order.sort(Comparator.comparing(check -> !firstCheckId.equals(Optional.of(check.getId()))));
    MutantResult survival = new MutantResult(Status.SURVIVED, null);
    for (ExerciseCheck check : order) {
      CheckResult result = runCheck(compiled, check, getLimits(check));
      if (result.isIncomplete()) {
        survival = new MutantResult(Status.INCOMPLETE, check.getId());
      } else if (!result.isPassed()) {
        memberOrder.remove(check);
        memberOrder.addFirst(check);
        return new MutantResult(
            result.timedOut() ? Status.TIMED_OUT : Status.KILLED, check.getId());
      }
    }
    return survival;
  }

  /** A race keeps its limit: a mutant may have more schedules, and the explorer detects loops. */
  private CpuLimits getLimits(ExerciseCheck check) {
    Duration limit =
        BASE_CPU_LIMIT.plus(getSolutionDuration(check).multipliedBy(SOLUTION_DURATION_FACTOR));
    return new CpuLimits(
        Collections.min(List.of(limit, CpuLimits.DEFAULT.perCheck())), CpuLimits.DEFAULT.perRace());
  }

  private Duration getSolutionDuration(ExerciseCheck check) {
    return solutionDurations.getOrDefault(check, Duration.ZERO);
  }

  private CheckResult runCheck(CompiledModule compiled, ExerciseCheck check, CpuLimits limits)
      throws InterruptedException {
    CheckResult result =
        runner.runCheck(
            compiled, check.testClassName(), check.declaration(), check.hidden(), limits);
    if (result.outcome() == CheckResult.Outcome.LOST) {
      throw new LockstepException(result.message() + "\nRun the command again to continue.");
    }
    return result;
  }
}
