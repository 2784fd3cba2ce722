package lockstep.grader.execution;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import lockstep.runner.CheckResult;
import lockstep.runner.CheckResult.Outcome;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import org.jspecify.annotations.Nullable;

/**
 * One submission's use of a shared JVM. That JVM may only report that a race or a whole test class
 * passed: no failure and no text from it reaches a result.
 */
final class SharedWorkerLease implements AutoCloseable {
  /** Runs one test class and returns its results after any earlier ones. */
  interface TestClassRun {
    ExerciseResult runWith(ExerciseRunner runner) throws InterruptedException;
  }

  private final SharedWorkerPool pool;
  private @Nullable ExerciseRunner runner;
  private boolean disabled;
  private List<CheckResult> lastChecks = List.of();

  SharedWorkerLease(SharedWorkerPool pool, ExecutionMode mode) {
    this.pool = pool;
    disabled = mode != ExecutionMode.SHARED;
  }

  /**
   * Returns the result of {@code run} if all of its checks pass, and otherwise empty.
   *
   * @param earlierCheckCount the number of results that precede those of the test class
   * @throws SerialRetryException after a timeout
   */
  Optional<ExerciseResult> tryPass(TestClassRun run, int earlierCheckCount)
      throws SerialRetryException, InterruptedException {
    lastChecks = List.of();
    if (disabled) {
      return Optional.empty();
    }
    if (runner == null) {
      runner = pool.acquireRunner();
    }
    ExerciseResult result = run.runWith(runner);
    List<CheckResult> checks = result.checks().subList(earlierCheckCount, result.checks().size());
    if (checks.stream().anyMatch(CheckResult::timedOut)) {
      throw new SerialRetryException();
    }
    // The same code would probably stop the next JVM too.
    disabled = hasOutcome(checks, Outcome.STOPPED) || hasOutcome(checks, Outcome.LOST);
    lastChecks = disabled ? List.of() : checks;
    if (result.buildError().isPresent() || !checks.stream().allMatch(CheckResult::isPassed)) {
      return Optional.empty();
    }
    return Optional.of(
        new ExerciseResult(
            result.exercise(),
            Optional.empty(),
            result.checks().stream()
                .map(check -> check.isPassed() ? check.withoutText() : check)
                .toList()));
  }

  /** Returns the names of the checks that passed in the last {@link #tryPass} call. */
  Set<String> getPassedCheckNames() {
    Set<String> names = new HashSet<>(lastChecks.stream().map(CheckResult::name).toList());
    // Two checks can have the same name.
    lastChecks.stream()
        .filter(check -> !check.isPassed())
        .map(CheckResult::name)
        .forEach(names::remove);
    return names;
  }

  /**
   * Compares the last {@link #tryPass} call with a private JVM's run of the same test class.
   *
   * @throws SerialRetryException if a check passed only in the private JVM. Either the shared JVM
   *     is damaged, or the code is nondeterministic and must not earn points for one pass in two
   *     runs.
   */
  void requireFailuresConfirmed(List<CheckResult> privateChecks) throws SerialRetryException {
    boolean contradicted =
        IntStream.range(0, Math.min(lastChecks.size(), privateChecks.size()))
            .anyMatch(
                index -> lastChecks.get(index).isFailed() && privateChecks.get(index).isPassed());
    if (contradicted && runner != null) {
      runner.replaceWorker();
      throw new SerialRetryException();
    }
  }

  @Override
  public void close() {
    if (runner != null) {
      pool.releaseRunner(runner);
    }
  }

  private static boolean hasOutcome(List<CheckResult> checks, Outcome outcome) {
    return checks.stream().anyMatch(check -> check.outcome() == outcome);
  }
}
