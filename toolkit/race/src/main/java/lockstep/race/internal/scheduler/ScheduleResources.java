package lockstep.race.internal.scheduler;

import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** What one execution must close when it ends. */
final class ScheduleResources {
  private record Resource(AutoCloseable closeable, @Nullable ClassLoader contextLoader) {}

  private final Deque<Resource> resources = new ConcurrentLinkedDeque<>();

  void add(AutoCloseable closeable) {
    resources.push(new Resource(closeable, Thread.currentThread().getContextClassLoader()));
  }

  /** Closes the resources in reverse order, even after a failure, and returns the first failure. */
  Optional<Throwable> closeAll(ExecutionContext context) {
    return resources.isEmpty()
        ? Optional.empty()
        : CallbackThread.runAndCatch("The clean-up", context, this::closeRemaining);
  }

  private void closeRemaining() throws Exception {
    Resource resource = resources.poll();
    if (resource != null) {
      try (AutoCloseable remaining = this::closeRemaining) {
        Thread.currentThread().setContextClassLoader(resource.contextLoader);
        resource.closeable.close();
      }
    }
  }
}
