package lockstep.runner;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.process.WorkerJvmConfig;
import org.jspecify.annotations.Nullable;

/** Runs checks in one worker JVM, on a thread of its own, so that the caller does not wait. */
final class BackgroundWorkerClient implements AutoCloseable {
  private final CheckWorkerClient client;
  private final CpuLimits limits;
  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private @Nullable Thread interruptibleThread;

  BackgroundWorkerClient(WorkerJvmConfig jvmConfig, CpuLimits limits) {
    client = new CheckWorkerClient(jvmConfig);
    this.limits = limits;
  }

  void warmUp() {
    executor.execute(client::warmUp);
  }

  /** Loads the test class, and runs each of {@code checks} that has not been claimed before. */
  void startChecks(
      CompiledModule compiledModule,
      String testClassName,
      RunOptions options,
      List<PendingCheck> checks) {
    executor.execute(
        () -> {
          try {
            client.loadTestClass(compiledModule, testClassName, options);
            checks.forEach(this::runUnlessClaimed);
            client.unloadTestClass();
          } catch (InterruptedException | RuntimeException | Error e) {
            checks.stream().filter(PendingCheck::claim).forEach(check -> check.fail(e));
          }
        });
  }

  /**
   * Interrupts the current check, and returns whether there was one. An unload is never
   * interrupted, because that would replace a usable worker.
   */
  synchronized boolean interruptCheck() {
    if (interruptibleThread != null) {
      interruptibleThread.interrupt();
    }
    return interruptibleThread != null;
  }

  @Override
  public void close() {
    executor.shutdownNow();
    executor.close();
    client.close();
  }

  private void runUnlessClaimed(PendingCheck pending) {
    if (!claimInterruptibly(pending)) {
      return;
    }
    try {
      pending.complete(client.runCheck(pending.getCheck(), pending.isHidden(), limits));
    } catch (InterruptedException | RuntimeException | Error e) {
      pending.fail(e);
    } finally {
      endInterruptibleSection();
    }
  }

  private synchronized boolean claimInterruptibly(PendingCheck pending) {
    interruptibleThread = pending.claim() ? Thread.currentThread() : null;
    return interruptibleThread != null;
  }

  private synchronized void endInterruptibleSection() {
    interruptibleThread = null;
    Thread.interrupted();
  }
}
