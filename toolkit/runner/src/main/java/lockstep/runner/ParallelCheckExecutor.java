package lockstep.runner;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lockstep.checks.DeclaredCheck;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.process.WorkerJvmConfig;

/**
 * Runs the checks of a test class in two worker JVMs, with the results of a sequential run.
 *
 * <p>Checks that are not races share the static fields of one class loader, so the main worker runs
 * all of them, in order. A race loads its own copy of the code, so either worker can run it.
 */
final class ParallelCheckExecutor implements AutoCloseable {
  private final BackgroundWorkerClient mainWorker;
  private final BackgroundWorkerClient raceWorker;
  private boolean isRaceWorkerStarted;

  ParallelCheckExecutor(WorkerJvmConfig jvmConfig, CpuLimits limits) {
    mainWorker = new BackgroundWorkerClient(jvmConfig, limits);
    raceWorker = new BackgroundWorkerClient(jvmConfig, limits);
  }

  /**
   * A worker may start a check before an earlier one fails. That is harmless only if the failure
   * skips all later checks.
   */
  static boolean supports(RunOptions options) {
    return options.failurePolicy() == RunOptions.FailurePolicy.STOP;
  }

  void warmUp() {
    mainWorker.warmUp();
  }

  /** Appends a result for each of {@code checks} to {@code results}. */
  void runChecks(
      CompiledModule compiledModule,
      String testClassName,
      List<DeclaredCheck> checks,
      boolean hidden,
      RunOptions options,
      List<CheckResult> results)
      throws InterruptedException {
    // A check that an earlier run no longer needs may still be running.
    mainWorker.interruptCheck();
    // The interrupt may replace the worker, and a new JVM would take longer than the main worker.
    boolean isRaceWorkerBusy = raceWorker.interruptCheck();
    List<PendingCheck> pendingChecks =
        checks.stream().map(check -> new PendingCheck(check, hidden)).toList();
    List<PendingCheck> racesLast =
        pendingChecks.stream()
            .filter(pending -> options.findSkipReason(pending.getCheck(), results).isEmpty())
            .sorted(Comparator.comparing(pending -> pending.getCheck().race()))
            .toList();
    if (isRaceWorkerStarted && !isRaceWorkerBusy) {
      raceWorker.startChecks(
          compiledModule,
          testClassName,
          options,
          racesLast.stream().filter(pending -> pending.getCheck().race()).toList());
    }
    mainWorker.startChecks(compiledModule, testClassName, options, racesLast);
    try {
      for (PendingCheck pending : pendingChecks) {
        Optional<String> skipReason = options.findSkipReason(pending.getCheck(), results);
        results.add(
            skipReason.isPresent()
                ? CheckResult.ofNotRun(pending.getCheck(), hidden, skipReason.get())
                : pending.awaitResult());
      }
    } finally {
      pendingChecks.forEach(PendingCheck::claim);
      startRaceWorker(options);
    }
  }

  /**
   * It starts after the first run, which it would only delay. It is not used with a database
   * server, where most time is spent waiting for that server.
   */
  private void startRaceWorker(RunOptions options) {
    if (!isRaceWorkerStarted && !(options.databaseEngine() instanceof DatabaseServer)) {
      isRaceWorkerStarted = true;
      raceWorker.warmUp();
    }
  }

  @Override
  public void close() {
    mainWorker.close();
    raceWorker.close();
  }
}
