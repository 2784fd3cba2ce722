package lockstep.runner;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import lockstep.checks.DeclaredCheck;
import lockstep.race.RaceExtension;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.CheckResult.Outcome;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.process.WorkerFailureException;
import lockstep.runner.process.WorkerJvmConfig;
import lockstep.runner.process.WorkerMessage;
import lockstep.runner.process.WorkerProcess;
import lockstep.runner.process.WorkerProcessHolder;
import lockstep.runner.worker.CheckProtocol;
import lockstep.runner.worker.CheckWorker;
import lockstep.runner.worker.TimelineCodec;
import org.jspecify.annotations.Nullable;

/** The parent's client of a {@link CheckWorker}. Replaces a worker that cannot be reused. */
final class CheckWorkerClient implements AutoCloseable {
  private static final Duration LOCATE_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration INTERRUPT_GRACE_PERIOD = Duration.ofSeconds(1);
  private static final Duration UNLOAD_CPU_LIMIT = Duration.ofSeconds(5);
  // Longer than the race explorer's own timeouts, so that it reports blocked code, as in Maven.
  private static final Duration RACE_IDLE_TIMEOUT = Duration.ofSeconds(90);

  private final WorkerProcessHolder workerHolder;
  private WorkerMessage loadRequest = new WorkerMessage(CheckProtocol.LOAD);
  private @Nullable WorkerProcess loadedWorker;
  private @Nullable CompiledModule loadedModule;
  private boolean keepWarm;
  private RunOptions options = RunOptions.ALL;

  CheckWorkerClient(WorkerJvmConfig jvmConfig) {
    workerHolder = new WorkerProcessHolder(jvmConfig, CheckWorker.class);
  }

  /** Starts the worker JVM without waiting for it. */
  void startWorker() {
    workerHolder.getOrStart();
  }

  /** Starts a worker that warms up while idle, and does the same after each replacement. */
  void warmUp() {
    keepWarm = true;
    workerHolder.getOrStart().send(new WorkerMessage(CheckProtocol.WARM_UP));
  }

  /** Returns whether the last call of {@link #loadTestClass} had these arguments. */
  boolean isLoaded(CompiledModule compiledModule, String testClassName, RunOptions options) {
    return compiledModule.equals(loadedModule)
        && options.equals(this.options)
        && testClassName.equals(loadRequest.getText(CheckProtocol.TEST_CLASS));
  }

  /** Selects the test class for the following checks. The worker loads it in a new class loader. */
  void loadTestClass(CompiledModule compiledModule, String testClassName, RunOptions options)
      throws InterruptedException {
    unloadTestClass();
    this.options = options;
    loadedModule = compiledModule;
    Map<String, String> properties = new HashMap<>(options.databaseEngine().getChildProperties());
    options.replayToken().ifPresent(token -> properties.put(RaceExtension.REPLAY_PROPERTY, token));
    loadRequest =
        compiledModule
            .addTo(new WorkerMessage(CheckProtocol.LOAD))
            .putText(CheckProtocol.TEST_CLASS, testClassName)
            .putTexts(CheckProtocol.PROPERTIES, properties);
  }

  /** Replaces the worker if the checks since the last call left threads or other state in it. */
  void unloadTestClass() throws InterruptedException {
    WorkerProcess worker = loadedWorker;
    loadedWorker = null;
    if (worker != null && worker.isAlive()) {
      replaceUnlessReusable(worker, CheckProtocol.UNLOAD);
    }
  }

  /** Replaces the worker if any class of a module is still reachable in it. */
  void replaceWorkerUnlessUnloaded() throws InterruptedException {
    unloadTestClass();
    if (workerHolder.isRunning()) {
      replaceUnlessReusable(workerHolder.getOrStart(), CheckProtocol.COLLECT);
    }
  }

  private void replaceUnlessReusable(WorkerProcess worker, String requestKind)
      throws InterruptedException {
    boolean reusable = false;
    try {
      worker.send(new WorkerMessage(requestKind));
      reusable = worker.receive(UNLOAD_CPU_LIMIT).getKind().equals(CheckProtocol.REUSABLE);
    } catch (WorkerFailureException noReply) {
      // The checks have their results, and the next test class gets a new worker.
    } finally {
      if (!reusable) {
        replaceWorker();
      }
    }
  }

  CheckResult runCheck(DeclaredCheck check, boolean hidden, CpuLimits limits)
      throws InterruptedException {
    WorkerProcess worker = workerHolder.getOrStart();
    if (!worker.equals(loadedWorker)) {
      worker.send(loadRequest);
      loadedWorker = worker;
    }
    worker.send(new WorkerMessage(CheckProtocol.RUN).putText(CheckProtocol.METHOD, check.method()));
    boolean reusable = false;
    try {
      WorkerMessage reply = worker.receive(limits.getLimit(check), getIdleTimeout(check));
      reusable = isWorkerReusable(reply);
      return createResult(check, hidden, toOutcome(reply), reply, isRaceTimeout(reply));
    } catch (WorkerFailureException failure) {
      if (check.race() && failure.isTimeout()) {
        return createResult(
            check, hidden, Outcome.INCOMPLETE, createIncompleteReply(failure), true);
      }
      Outcome outcome =
          failure.getReason() == WorkerFailureException.Reason.TERMINATED
              ? Outcome.LOST
              : Outcome.STOPPED;
      WorkerMessage reply =
          createStoppedReply(worker, describeFailure(failure, limits.getLimit(check)));
      return createResult(check, hidden, outcome, reply, failure.isTimeout());
    } catch (InterruptedException interrupted) {
      // Most checks finish within the grace period, which is shorter than warming up a new worker.
      Optional<WorkerMessage> reply = worker.poll(INTERRUPT_GRACE_PERIOD);
      reusable = reply.isPresent() && isWorkerReusable(reply.get());
      throw interrupted;
    } finally {
      if (!reusable) {
        replaceWorker();
      }
    }
  }

  @Override
  public void close() {
    keepWarm = false;
    workerHolder.close();
  }

  private void replaceWorker() {
    workerHolder.close();
    if (keepWarm) {
      warmUp();
    }
  }

  private Duration getIdleTimeout(DeclaredCheck check) {
    // A worker that waits for a database server is idle, so only its elapsed time is limited.
    if (options.databaseEngine() instanceof DatabaseServer) {
      return ChronoUnit.FOREVER.getDuration();
    }
    return check.race() ? RACE_IDLE_TIMEOUT : WorkerProcess.DEFAULT_IDLE_TIMEOUT;
  }

  /** The explorer itself fails code that loops or blocks, so a timeout means a large search. */
  private static WorkerMessage createIncompleteReply(WorkerFailureException timeout) {
    return new WorkerMessage(CheckProtocol.INCOMPLETE)
        .putText(
            CheckProtocol.MESSAGE,
            "The search is incomplete: it %s. Use fewer SQL statements and retries, and remove any sleep or long computation."
                .formatted(timeout.getMessage()));
  }

  private static boolean isWorkerReusable(WorkerMessage reply) {
    return toOutcome(reply) != Outcome.STOPPED
        && reply.findText(CheckProtocol.RUNNING_FRAMES).isEmpty();
  }

  /** The race explorer's watchdog fails the check but cannot stop the actor's thread. */
  private static boolean isRaceTimeout(WorkerMessage reply) {
    return toOutcome(reply) == Outcome.FAILED
        && reply.findText(CheckProtocol.RUNNING_FRAMES).isPresent();
  }

  private static Outcome toOutcome(WorkerMessage reply) {
    return switch (reply.getKind()) {
      case CheckProtocol.PASSED -> Outcome.PASSED;
      case CheckProtocol.FAILED -> Outcome.FAILED;
      case CheckProtocol.INCOMPLETE -> Outcome.INCOMPLETE;
      default -> Outcome.STOPPED;
    };
  }

  /** Combines {@code reason} with the current frames and output, if the worker still responds. */
  private static WorkerMessage createStoppedReply(WorkerProcess worker, String reason)
      throws InterruptedException {
    worker.send(new WorkerMessage(CheckProtocol.LOCATE));
    WorkerMessage reply =
        worker
            .poll(LOCATE_TIMEOUT)
            .filter(message -> toOutcome(message) == Outcome.STOPPED)
            .orElseGet(() -> new WorkerMessage(CheckProtocol.STOPPED));
    return reply.putText(
        CheckProtocol.MESSAGE, reason + reply.findText(CheckProtocol.MESSAGE).orElse(""));
  }

  private CheckResult createResult(
      DeclaredCheck check, boolean hidden, Outcome outcome, WorkerMessage reply, boolean timedOut) {
    return new CheckResult(
        check.name(),
        check.step(),
        hidden,
        outcome,
        reply.getText(CheckProtocol.MESSAGE),
        TimelineCodec.findTimeline(reply)
            .map(timeline -> new RaceTrace(timeline, reply.getText(CheckProtocol.REPLAY_TOKEN))),
        reply.findText(CheckProtocol.OUTPUT).orElse(""),
        reply.findText(CheckProtocol.SEARCH_SUMMARY),
        timedOut,
        options.isReplayOf(check));
  }

  private static String describeFailure(WorkerFailureException failure, Duration limit) {
    return switch (failure.getReason()) {
      case CPU_LIMIT_EXCEEDED ->
          "The code was stopped after %d s of CPU time. Check for an infinite loop."
              .formatted(limit.toSeconds());
      case IDLE ->
          "The code was stopped because it blocked indefinitely. Check for a sleep, a wait or a lock"
              + " that is never released.";
      case OUT_OF_MEMORY -> CheckProtocol.OUT_OF_MEMORY_MESSAGE;
      case TERMINATED ->
          "The JVM that ran this check crashed, was killed or exited: " + failure.getMessage();
    };
  }
}
