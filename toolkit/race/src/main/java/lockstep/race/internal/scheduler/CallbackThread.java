package lockstep.race.internal.scheduler;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import lockstep.race.Race;
import lockstep.race.internal.classloading.ExecutionListener;
import lockstep.race.internal.memory.MemoryAccess;
import org.jspecify.annotations.Nullable;

/** Runs a set-up or the invariants on a new thread, so that no thread-local state carries over. */
final class CallbackThread extends ManagedThread implements ExecutionListener {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
  private static final int CPU_FACTOR = 4;
  // For a set-up that starts an application, with its migrations.
  private static final int START_UP_FACTOR = 10;

  private record OpenCall(String site, List<MemoryAccess> accesses) {}

  private final ExecutionContext context;
  private final Race.Action action;
  private final Deque<OpenCall> openCalls = new ArrayDeque<>();
  private volatile @Nullable Throwable failure;

  private CallbackThread(String name, ExecutionContext context, Race.Action action) {
    super(context.helperThreads.getGroup(), name);
    this.context = context;
    this.action = action;
    if (context.invariantLoader != null) {
      setContextClassLoader(context.invariantLoader);
    }
  }

  /** Runs the action and returns what it threw. */
  static Optional<Throwable> runAndCatch(
      String name, ExecutionContext context, Race.Action action) {
    CallbackThread thread = new CallbackThread(name, context, action);
    thread.start();
    ProgressWatchdog watchdog =
        new ProgressWatchdog(
            context.sourceLocator,
            () -> {
              int factor = context.hasStartedApplication ? START_UP_FACTOR : 1;
              return context.definition.watchdogLimits.multiply(CPU_FACTOR * factor, factor);
            });
    try {
      while (!thread.join(POLL_INTERVAL)) {
        watchdog.checkProgress(thread);
      }
    } catch (InterruptedException e) {
      throw ScheduleAbortedException.createCancellation();
    } finally {
      thread.abandon();
    }
    return Optional.ofNullable(thread.failure);
  }

  @Override
  public void run() {
    try {
      action.run();
    } catch (Throwable e) {
      failure = e;
    }
  }

  @Override
  public ExecutionListener getListener() {
    return this;
  }

  // A view that the set-up creates, such as a read lock, may be used by an actor.
  @Override
  public void beforeCall(@Nullable Object receiver, @Nullable Object[] arguments, String site) {
    context.onLibraryCall(context.decodeSite(site), receiver);
    if (!context.isRacing()) {
      openCalls.push(
          new OpenCall(
              site,
              context.libraryCalls.findAccesses(context.decodeSite(site), receiver, arguments)));
    }
  }

  @Override
  public void afterCall(@Nullable Object result, String site) {
    for (OpenCall call = openCalls.poll(); call != null; call = openCalls.poll()) {
      if (call.site.equals(site)) {
        context.libraryCalls.recordResult(result, call.accesses);
        return;
      }
    }
  }
}
