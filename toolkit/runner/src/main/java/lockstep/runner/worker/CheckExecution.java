package lockstep.runner.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.LogManager;
import lockstep.checks.Check;
import lockstep.race.IncompleteSearchError;
import lockstep.race.RaceFailedError;
import lockstep.race.RaceFailure;
import lockstep.race.Throwables;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.process.ParentConnection;
import lockstep.runner.process.WorkerMessage;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** Runs one check on a new thread, so that no thread-local value carries over to the next check. */
final class CheckExecution {
  private static final int MAX_THREADS = 500;
  private static final Duration THREAD_POLL_INTERVAL = Duration.ofMillis(100);

  private final CompiledModule compiledModule;
  private final CheckFailureFormatter failureFormatter;
  private final Consumer<WorkerMessage> replySender;
  private final Runnable stackOverflowListener;
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final int initialThreadCount = threads.getThreadCount();
  private final BoundedOutputStream output = new BoundedOutputStream(this::onOutputLimitExceeded);

  // Released after an OutOfMemoryError, so that there is enough heap to report it.
  @SuppressWarnings("UnusedVariable")
  private byte[] memoryReserve = new byte[1 << 20];

  CheckExecution(
      CompiledModule compiledModule,
      Consumer<WorkerMessage> replySender,
      Runnable stackOverflowListener) {
    this.stackOverflowListener = stackOverflowListener;
    this.compiledModule = compiledModule;
    this.replySender = replySender;
    failureFormatter = new CheckFailureFormatter(compiledModule);
  }

  Thread start(Launcher launcher, Class<?> testClass, String method) {
    PrintStream printStream = new PrintStream(output, true, UTF_8);
    System.setOut(printStream);
    System.setErr(printStream);
    resetLogging();
    threads.resetPeakThreadCount();
    Thread thread = new Thread(() -> executeCheck(launcher, testClass, method), "main");
    thread.setContextClassLoader(testClass.getClassLoader());
    thread.start();
    Thread.ofPlatform().daemon().start(() -> enforceThreadLimit(thread));
    return thread;
  }

  /** Sends the stack frames that the module's code is currently executing. */
  void reportLocation() {
    replySender.accept(createMessage(CheckProtocol.STOPPED, formatRunningFrames()));
  }

  /** The console handler keeps the {@code System.err} of the first check that logs a message. */
  private static void resetLogging() {
    try {
      LogManager.getLogManager().readConfiguration();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void executeCheck(Launcher launcher, Class<?> testClass, String method) {
    CheckExecutionListener listener = new CheckExecutionListener();
    Optional<Throwable> failure;
    try {
      launcher.execute(
          LauncherDiscoveryRequestBuilder.request()
              .selectors(selectMethod(testClass, findCheckMethod(testClass, method)))
              .enableImplicitConfigurationParameters(false)
              .configurationParameter("junit.platform.stacktrace.pruning.enabled", "false")
              .build(),
          listener);
      failure = listener.findFailure();
    } catch (RuntimeException | Error unrecoverable) {
      memoryReserve = new byte[0];
      failure = Optional.of(unrecoverable);
    }
    try {
      haltIfThreadLimitExceeded();
      WorkerMessage reply = createResultMessage(failure);
      listener
          .findSearchSummary()
          .ifPresent(summary -> reply.putText(CheckProtocol.SEARCH_SUMMARY, summary));
      replySender.accept(reply);
    } catch (OutOfMemoryError e) {
      Runtime.getRuntime().halt(ParentConnection.EXIT_OUT_OF_MEMORY);
    } catch (RuntimeException | StackOverflowError fromGetMessage) {
      replySender.accept(
          createMessage(CheckProtocol.FAILED, failureFormatter.formatFailure(fromGetMessage)));
    }
  }

  private WorkerMessage createResultMessage(Optional<Throwable> failure) {
    for (Throwable cause :
        failure.stream().flatMap(e -> Throwables.getCauseChain(e).stream()).toList()) {
      // A race failure names the error in its message and does not have it as a cause.
      if (cause.toString().contains(StackOverflowError.class.getSimpleName())) {
        stackOverflowListener.run();
      }
      if (cause instanceof OutOfMemoryError) {
        return createMessage(
            CheckProtocol.STOPPED,
            CheckProtocol.OUT_OF_MEMORY_MESSAGE
                + failureFormatter.formatFrames(cause.getStackTrace()));
      }
    }
    WorkerMessage reply =
        failure
            .map(this::createFailureMessage)
            .orElseGet(() -> createMessage(CheckProtocol.PASSED, ""));
    findRunningFrames().ifPresent(frames -> reply.putText(CheckProtocol.RUNNING_FRAMES, frames));
    return reply;
  }

  private WorkerMessage createFailureMessage(Throwable failure) {
    if (failure instanceof IncompleteSearchError) {
      return createMessage(CheckProtocol.INCOMPLETE, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof RaceFailedError error
        && !error.getFailure().timeline().events().isEmpty()) {
      // The timeline has the source locations, so no stack frames are appended.
      RaceFailure race = error.getFailure();
      return TimelineCodec.putTimeline(
              createMessage(CheckProtocol.FAILED, failureFormatter.filterMessage(race.message())),
              race.timeline())
          .putText(CheckProtocol.REPLAY_TOKEN, race.replayToken());
    }
    return createMessage(CheckProtocol.FAILED, failureFormatter.formatFailure(failure));
  }

  /** Thread stacks are outside the heap, so the heap limit does not bound the number of threads. */
  private void enforceThreadLimit(Thread checkThread) {
    try {
      while (!checkThread.join(THREAD_POLL_INTERVAL)) {
        haltIfThreadLimitExceeded();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (OutOfMemoryError e) {
      Runtime.getRuntime().halt(ParentConnection.EXIT_OUT_OF_MEMORY);
    }
  }

  /** The peak count makes the result independent of when the polls happen. */
  private void haltIfThreadLimitExceeded() {
    if (threads.getPeakThreadCount() - initialThreadCount > MAX_THREADS) {
      haltWorker("The code started more than " + MAX_THREADS + " threads." + formatRunningFrames());
    }
  }

  private void onOutputLimitExceeded() {
    String text =
        "The code printed more than %d MB. Check for an infinite loop that prints."
            .formatted(BoundedOutputStream.MAX_OUTPUT_MEGABYTES);
    haltWorker(text + failureFormatter.formatFrames(Thread.currentThread().getStackTrace()));
  }

  private void haltWorker(String reason) {
    replySender.accept(createMessage(CheckProtocol.STOPPED, reason));
    Runtime.getRuntime().halt(0);
  }

  private String formatRunningFrames() {
    return findRunningFrames().orElse("");
  }

  /** Returns the frames of one thread that is executing module code, chosen deterministically. */
  private Optional<String> findRunningFrames() {
    return Thread.getAllStackTraces().values().stream()
        .filter(
            stack ->
                Arrays.stream(stack)
                    .anyMatch(frame -> compiledModule.hasMainClass(frame.getClassName())))
        .map(failureFormatter::formatFrames)
        .sorted()
        .findFirst();
  }

  private WorkerMessage createMessage(String kind, String text) {
    return new WorkerMessage(kind)
        .putText(CheckProtocol.MESSAGE, text)
        .putText(CheckProtocol.OUTPUT, output.getText());
  }

  private static Method findCheckMethod(Class<?> testClass, String name) {
    return Arrays.stream(testClass.getDeclaredMethods())
        .filter(method -> method.getName().equals(name) && method.isAnnotationPresent(Check.class))
        .findFirst()
        .orElseThrow();
  }
}
