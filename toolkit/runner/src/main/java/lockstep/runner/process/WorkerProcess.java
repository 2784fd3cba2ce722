package lockstep.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import lockstep.io.LockstepException;
import lockstep.runner.process.WorkerFailureException.Reason;
import org.jspecify.annotations.Nullable;

/** The parent's handle on a JVM whose main method opens a {@link ParentConnection}. */
public final class WorkerProcess implements AutoCloseable {
  /** How long a worker may use almost no CPU time, unless the caller sets another timeout. */
  public static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofSeconds(10);

  private static final WorkerMessage END_OF_STREAM = new WorkerMessage("end");
  private static final Duration STARTUP_CPU_LIMIT = Duration.ofSeconds(30);
  private static final int MAX_STDERR_BYTES = 2000;
  // Each reply costs the worker CPU time, which must stay far below the idle threshold.
  private static final int POLLS_PER_CPU_TIME_REQUEST = 10;

  private final Process process;
  private final boolean wrapped;
  private final Function<ProcessHandle, Optional<Duration>> cpuTimeReader;
  private final AtomicReference<@Nullable Duration> reportedCpuTime = new AtomicReference<>();
  private final BlockingQueue<WorkerMessage> inbox = new LinkedBlockingQueue<>();
  // Messages are written on a separate thread, so that a full pipe cannot block the timeout
  // monitoring.
  private final ExecutorService outbox =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().factory(),
          new ThreadPoolExecutor.DiscardPolicy());
  private final Thread stderrReader;
  private volatile String stderrText = "";
  private volatile boolean ready;
  // Cached, because listing a wrapper's descendants reads the whole process table.
  private volatile List<ProcessHandle> processTree = List.of();

  private WorkerProcess(
      Process process, boolean wrapped, Function<ProcessHandle, Optional<Duration>> cpuTimeReader) {
    this.cpuTimeReader = cpuTimeReader;
    this.process = process;
    this.wrapped = wrapped;
    Thread.ofPlatform().daemon().start(this::readMessages);
    stderrReader = Thread.ofPlatform().daemon().start(this::readStderr);
  }

  /** Starts a worker without waiting for its JVM to initialize. */
  public static WorkerProcess start(WorkerJvmConfig jvmConfig, Class<?> mainClass) {
    return start(jvmConfig, mainClass, handle -> handle.info().totalCpuDuration());
  }

  /**
   * Starts a worker whose CPU time is read with {@code cpuTimeReader}. If that returns empty, as it
   * does on macOS for any other process, the worker reports its own CPU time.
   */
  static WorkerProcess start(
      WorkerJvmConfig jvmConfig,
      Class<?> mainClass,
      Function<ProcessHandle, Optional<Duration>> cpuTimeReader) {
    try {
      return new WorkerProcess(
          jvmConfig.createProcessBuilder(mainClass).start(),
          !jvmConfig.wrapperCommand().isEmpty(),
          cpuTimeReader);
    } catch (IOException e) {
      throw new LockstepException("Cannot start a worker JVM: " + e.getMessage(), e);
    }
  }

  /** Queues a message without blocking. If the worker has terminated, {@link #receive} throws. */
  public void send(WorkerMessage message) {
    outbox.execute(
        () -> {
          try {
            message.writeTo(new DataOutputStream(process.getOutputStream()));
          } catch (IOException pipeClosed) {
            inbox.add(END_OF_STREAM);
          }
        });
  }

  /**
   * Waits for the next message.
   *
   * @param cpuLimit the CPU time that the worker may use, excluding JVM startup
   * @throws WorkerFailureException if the worker times out or terminates
   * @throws LockstepException if the JVM fails to start
   */
  public WorkerMessage receive(Duration cpuLimit)
      throws WorkerFailureException, InterruptedException {
    return receive(cpuLimit, DEFAULT_IDLE_TIMEOUT);
  }

  /** Like {@link #receive(Duration)}, for a worker that may be idle for {@code idleTimeout}. */
  public WorkerMessage receive(Duration cpuLimit, Duration idleTimeout)
      throws WorkerFailureException, InterruptedException {
    if (!ready) {
      try {
        awaitMessage(new CpuTimeMonitor(STARTUP_CPU_LIMIT, DEFAULT_IDLE_TIMEOUT));
        ready = true;
        processTree = listProcesses().toList();
      } catch (WorkerFailureException e) {
        throw new LockstepException("A worker JVM did not start: " + e.getMessage(), e);
      }
    }
    return awaitMessage(new CpuTimeMonitor(cpuLimit, idleTimeout));
  }

  /** Waits for a worker that sends no message, and returns whether it exited with code 0. */
  boolean awaitSuccessfulExit(Duration cpuLimit) throws InterruptedException {
    try {
      receive(cpuLimit);
      return false;
    } catch (WorkerFailureException timeoutOrExit) {
      return !process.isAlive() && process.exitValue() == 0;
    }
  }

  /** Returns the next message if it arrives within {@code timeout} of wall-clock time. */
  public Optional<WorkerMessage> poll(Duration timeout) throws InterruptedException {
    WorkerMessage message = ready ? inbox.poll(timeout.toMillis(), MILLISECONDS) : null;
    if (END_OF_STREAM.equals(message)) {
      inbox.add(END_OF_STREAM);
      return Optional.empty();
    }
    return Optional.ofNullable(message);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Kills the JVM and waits until it has terminated. */
  @Override
  public void close() {
    listProcesses().toList().reversed().forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    outbox.shutdownNow();
    process.destroyForcibly();
  }

  private WorkerMessage awaitMessage(CpuTimeMonitor monitor)
      throws WorkerFailureException, InterruptedException {
    // A value from an earlier call would charge the work since then to this call.
    reportedCpuTime.set(null);
    int pollCount = 0;
    WorkerMessage message;
    while ((message = inbox.poll(CpuTimeMonitor.POLL_INTERVAL.toMillis(), MILLISECONDS)) == null) {
      monitor.recordSample(sampleCpuTime(pollCount++));
    }
    if (message.equals(END_OF_STREAM)) {
      inbox.add(END_OF_STREAM);
      throw diagnoseTermination();
    }
    return message;
  }

  private WorkerFailureException diagnoseTermination() throws InterruptedException {
    if (!process.waitFor(10, SECONDS)) {
      return new WorkerFailureException(Reason.TERMINATED, "sent a malformed message");
    }
    stderrReader.join(Duration.ofSeconds(1));
    int exitCode = process.exitValue();
    return new WorkerFailureException(
        exitCode == ParentConnection.EXIT_OUT_OF_MEMORY ? Reason.OUT_OF_MEMORY : Reason.TERMINATED,
        ("exit code " + exitCode + "\n" + stderrText).strip());
  }

  private Optional<Duration> sampleCpuTime(int pollCount) {
    Optional<Duration> measuredCpuTime =
        (ready ? processTree.stream() : listProcesses())
            .flatMap(handle -> cpuTimeReader.apply(handle).stream())
            .reduce(Duration::plus);
    if (measuredCpuTime.isEmpty() && pollCount % POLLS_PER_CPU_TIME_REQUEST == 0) {
      send(new WorkerMessage(ParentConnection.CPU_TIME));
    }
    return measuredCpuTime.or(() -> Optional.ofNullable(reportedCpuTime.getAndSet(null)));
  }

  private Stream<ProcessHandle> listProcesses() {
    return Stream.concat(
        Stream.of(process.toHandle()), wrapped ? process.descendants() : Stream.empty());
  }

  private void readMessages() {
    try (DataInputStream in = new DataInputStream(process.getInputStream())) {
      while (true) {
        WorkerMessage message = WorkerMessage.readFrom(in);
        if (message.getKind().equals(ParentConnection.CPU_TIME)) {
          reportedCpuTime.set(Duration.parse(message.getText(ParentConnection.CPU_TIME)));
        } else {
          inbox.add(message);
        }
      }
    } catch (IOException pipeClosed) {
      inbox.add(END_OF_STREAM);
    }
  }

  private void readStderr() {
    try (InputStream in = process.getErrorStream()) {
      stderrText = new String(in.readNBytes(MAX_STDERR_BYTES), UTF_8);
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException pipeClosed) {
      stderrText = "";
    }
  }
}
