package lockstep.runner.process;

import org.jspecify.annotations.Nullable;

/** Holds at most one worker, which it starts on demand. */
public final class WorkerProcessHolder implements AutoCloseable {
  private final WorkerJvmConfig jvmConfig;
  private final Class<?> mainClass;
  private @Nullable WorkerProcess worker;

  public WorkerProcessHolder(WorkerJvmConfig jvmConfig, Class<?> mainClass) {
    this.jvmConfig = jvmConfig;
    this.mainClass = mainClass;
  }

  public synchronized boolean isRunning() {
    return worker != null && worker.isAlive();
  }

  public synchronized WorkerProcess getOrStart() {
    if (worker == null || !worker.isAlive()) {
      close();
      worker = WorkerProcess.start(jvmConfig, mainClass);
    }
    return worker;
  }

  /** Kills the worker. The next call of {@link #getOrStart} starts a new one. */
  @Override
  public synchronized void close() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }
}
