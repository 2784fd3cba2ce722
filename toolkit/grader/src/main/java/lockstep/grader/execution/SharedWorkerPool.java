package lockstep.grader.execution;

import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;
import lockstep.runner.worker.CheckProtocol;

/** The check JVMs that serve one submission after another. Thread-safe. */
final class SharedWorkerPool implements AutoCloseable {
  // An OutOfMemoryError can leave a library half initialized, and student code can catch it.
  private static final List<String> JVM_OPTIONS =
      List.of("-XX:+ExitOnOutOfMemoryError", "-D" + CheckProtocol.PREINITIALIZE_PROPERTY + "=true");

  private final ModuleCompiler compiler;
  private final WorkerJvmConfig jvm;
  private final Deque<ExerciseRunner> idleRunners = new ConcurrentLinkedDeque<>();

  SharedWorkerPool(ModuleCompiler compiler, WorkerJvmConfig jvm) {
    this.compiler = compiler;
    this.jvm = jvm.withOptions(JVM_OPTIONS);
  }

  /** Returns a runner whose JVM contains no code of an earlier submission. */
  ExerciseRunner acquireRunner() {
    ExerciseRunner runner = idleRunners.pollLast();
    return runner != null
        ? runner
        : new ExerciseRunner(compiler, jvm, ExecutionMode.SHARED.getLimits());
  }

  void releaseRunner(ExerciseRunner runner) {
    try {
      runner.replaceWorkerUnlessUnloaded();
      idleRunners.addLast(runner);
    } catch (InterruptedException interrupted) {
      runner.close();
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    idleRunners.forEach(ExerciseRunner::close);
  }
}
