package lockstep.runner.compile;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import lockstep.io.LockstepException;
import lockstep.runner.process.WorkerFailureException;
import lockstep.runner.process.WorkerJvmConfig;
import lockstep.runner.process.WorkerMessage;
import lockstep.runner.process.WorkerProcess;
import lockstep.runner.process.WorkerProcessHolder;

/** The parent's client of a {@link CompileWorker}. Concurrent requests are serialized. */
final class CompileWorkerClient implements AutoCloseable {
  private static final Duration CPU_LIMIT = Duration.ofSeconds(60);

  private final WorkerProcessHolder workerHolder;
  private final Lock requestLock = new ReentrantLock();
  private int unreadReplyCount;
  private Optional<String> currentPath = Optional.empty();

  CompileWorkerClient(WorkerJvmConfig jvmConfig) {
    workerHolder = new WorkerProcessHolder(jvmConfig, CompileWorker.class);
  }

  void warmUp() {
    workerHolder.getOrStart().send(new WorkerMessage(CompileProtocol.WARM_UP));
  }

  WorkerMessage sendRequest(WorkerMessage request)
      throws CompilationException, InterruptedException {
    requestLock.lockInterruptibly();
    try {
      boolean workerWasRunning = workerHolder.isRunning();
      WorkerMessage reply = exchangeMessages(request);
      // Earlier requests may have used up the memory, so only a new worker's failure counts.
      if (workerWasRunning && reply.getKind().equals(CompileProtocol.EXHAUSTED)) {
        reply = exchangeMessages(request);
      }
      if (reply.getKind().equals(CompileProtocol.EXHAUSTED)) {
        throw createLimitError(request, reply.getText(CompileProtocol.RESOURCE));
      }
      Map<String, String> errors = reply.getTexts(CompileProtocol.ERRORS);
      if (!errors.isEmpty()) {
        throw new CompilationException(errors);
      }
      return reply;
    } catch (WorkerFailureException e) {
      workerHolder.close();
      throw new LockstepException(
          "The compiler JVM failed while compiling "
              + request.getTexts(CompileProtocol.SOURCE_TEXTS).keySet()
              + ": "
              + e.getMessage(),
          e);
    } finally {
      requestLock.unlock();
    }
  }

  @Override
  public void close() {
    workerHolder.close();
  }

  /** Creates a compile error in the source that javac was processing, or else in every source. */
  private CompilationException createLimitError(WorkerMessage request, String resource) {
    Set<String> paths = request.getTexts(CompileProtocol.SOURCE_TEXTS).keySet();
    Map<String, String> errors = new TreeMap<>();
    for (String path : currentPath.filter(paths::contains).map(Set::of).orElse(paths)) {
      errors.put(
          path,
          "%s: the compiler ran out of %s. Split very long or deeply nested expressions."
              .formatted(path, resource));
    }
    return new CompilationException(errors);
  }

  /** Discards the replies to interrupted requests, so an interrupt needs no worker restart. */
  private WorkerMessage exchangeMessages(WorkerMessage request)
      throws WorkerFailureException, InterruptedException {
    unreadReplyCount = workerHolder.isRunning() ? unreadReplyCount + 1 : 1;
    WorkerProcess worker = workerHolder.getOrStart();
    worker.send(request);
    WorkerMessage reply;
    do {
      reply = receiveReply(worker);
      if (reply.getKind().equals(CompileProtocol.EXHAUSTED)) {
        workerHolder.close();
        return unreadReplyCount == 1 ? reply : exchangeMessages(request);
      }
    } while (--unreadReplyCount > 0);
    return reply;
  }

  private WorkerMessage receiveReply(WorkerProcess worker)
      throws WorkerFailureException, InterruptedException {
    currentPath = Optional.empty();
    try {
      WorkerMessage message = worker.receive(CPU_LIMIT);
      while (message.getKind().equals(CompileProtocol.PROGRESS)) {
        currentPath = message.findText(CompileProtocol.PATH);
        message = worker.receive(CPU_LIMIT);
      }
      return message;
    } catch (WorkerFailureException failure) {
      if (failure.getReason() != WorkerFailureException.Reason.CPU_LIMIT_EXCEEDED) {
        throw failure;
      }
      return new WorkerMessage(CompileProtocol.EXHAUSTED)
          .putText(CompileProtocol.RESOURCE, "CPU time");
    }
  }
}
