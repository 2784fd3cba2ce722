package lockstep.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The worker's side of the pipe. The worker halts when the parent closes the pipe or terminates.
 */
public final class ParentConnection {
  /** The exit code of a worker that has too little heap left to send a message. */
  public static final int EXIT_OUT_OF_MEMORY = 86;

  private static final int EXIT_INTERNAL_ERROR = 87;

  /** The kind of a request for the worker's CPU time and of its reply, and the reply's field. */
  static final String CPU_TIME = "cpuTime";

  private static final String READY = "ready";

  private final BlockingQueue<WorkerMessage> inbox = new LinkedBlockingQueue<>();
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  private ParentConnection() {}

  /**
   * Reserves standard input and output for messages, and redirects {@code System.out} to stderr.
   */
  public static ParentConnection open() {
    System.setIn(InputStream.nullInputStream());
    System.setOut(System.err);
    ParentConnection connection = new ParentConnection();
    Thread.ofPlatform().name("parent link").daemon().start(connection::readMessages);
    connection.send(new WorkerMessage(READY));
    return connection;
  }

  public WorkerMessage receive() throws InterruptedException {
    return inbox.take();
  }

  /** Returns the next message if it arrives within {@code timeout}. */
  public Optional<WorkerMessage> poll(Duration timeout) throws InterruptedException {
    return Optional.ofNullable(inbox.poll(timeout.toNanos(), TimeUnit.NANOSECONDS));
  }

  /** Returns whether {@link #receive} would block. */
  public boolean isInboxEmpty() {
    return inbox.isEmpty();
  }

  public synchronized void send(WorkerMessage message) {
    try {
      message.writeTo(out);
    } catch (IOException pipeClosed) {
      Runtime.getRuntime().halt(0);
    }
  }

  /** Halts the worker after an internal error. The parent reports the stack trace. */
  public void abort(Throwable error) {
    error.printStackTrace(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    Runtime.getRuntime().halt(EXIT_INTERNAL_ERROR);
  }

  private void sendCpuTime() {
    Duration cpuTime = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    send(new WorkerMessage(CPU_TIME).putText(CPU_TIME, cpuTime.toString()));
  }

  private void readMessages() {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)))) {
      while (true) {
        WorkerMessage message = WorkerMessage.readFrom(in);
        if (message.getKind().equals(CPU_TIME)) {
          sendCpuTime();
        } else {
          inbox.add(message);
        }
      }
    } catch (OutOfMemoryError e) {
      Runtime.getRuntime().halt(EXIT_OUT_OF_MEMORY);
    } catch (IOException pipeClosed) {
      Runtime.getRuntime().halt(0);
    }
  }
}
