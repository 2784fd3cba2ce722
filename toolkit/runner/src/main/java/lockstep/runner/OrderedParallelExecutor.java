package lockstep.runner;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Processes items in parallel and delivers the results in input order. */
public final class OrderedParallelExecutor {
  /** Computes the result for one item. */
  public interface Task<T, R> {
    R run(T item) throws InterruptedException;
  }

  private OrderedParallelExecutor() {}

  /**
   * Runs {@code task} for each item. No task is still running when this method returns or throws.
   *
   * @param resultConsumer called on the calling thread
   */
  public static <T, R> void run(
      List<T> items, int threadCount, Task<T, R> task, Consumer<R> resultConsumer)
      throws InterruptedException {
    try (ExecutorService pool = Executors.newFixedThreadPool(threadCount)) {
      Deque<Future<R>> pending = new ArrayDeque<>();
      try {
        items.forEach(item -> pending.add(pool.submit(() -> task.run(item))));
        while (!pending.isEmpty()) {
          resultConsumer.accept(pending.remove().get());
        }
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      } finally {
        pool.shutdownNow();
      }
    }
  }
}
