package lockstep.runner.warmup;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import lockstep.runner.process.ParentConnection;
import lockstep.runner.process.WorkerMessage;

/**
 * The warm-up that a worker has yet to run. The first round loads classes, and the others let the
 * JIT compiler compile them. A request suspends the warm-up until the worker is idle again.
 */
public final class WarmUpQueue {
  /** One part of a round. A request waits until it has ended. */
  @FunctionalInterface
  public interface WarmUpTask {
    void run() throws IOException, InterruptedException;
  }

  // Without it, the warm-up would compete with another worker that the parent is waiting for.
  private static final Duration IDLE_DELAY = Duration.ofMillis(500);

  private final ParentConnection parent;
  private final Queue<WarmUpTask> tasks = new ArrayDeque<>();

  public WarmUpQueue(ParentConnection parent) {
    this.parent = parent;
  }

  /** Runs the first round until a request arrives, and queues the rest. */
  public void start(List<WarmUpTask> round, int roundCount)
      throws IOException, InterruptedException {
    for (int index = 0; index < roundCount; index++) {
      tasks.addAll(round);
    }
    runUntilRequest(round.size());
  }

  /** Waits for the next request, and continues the warm-up in the meantime. */
  public WorkerMessage receiveRequest() throws IOException, InterruptedException {
    Optional<WorkerMessage> request = tasks.isEmpty() ? Optional.empty() : parent.poll(IDLE_DELAY);
    if (request.isPresent()) {
      return request.get();
    }
    runUntilRequest(tasks.size());
    return parent.receive();
  }

  private void runUntilRequest(int maxTaskCount) throws IOException, InterruptedException {
    for (int count = 0; count < maxTaskCount && parent.isInboxEmpty(); count++) {
      tasks.remove().run();
    }
  }
}
