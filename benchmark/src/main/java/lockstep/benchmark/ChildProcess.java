package lockstep.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running command, including its descendant processes. */
final class ChildProcess implements AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  private final Process process;

  ChildProcess(Path directory, List<String> command) throws IOException {
    process =
        new ProcessBuilder(command)
            .directory(directory.toAbsolutePath().toFile())
            .redirectErrorStream(true)
            .start();
  }

  /**
   * Runs the command and returns its output.
   *
   * @throws IOException if the exit code is not {@code expectedExitCode}, because the measured time
   *     would then be that of a different operation
   */
  static String runToCompletion(Path directory, List<String> command, int expectedExitCode)
      throws IOException, InterruptedException {
    try (ChildProcess child = new ChildProcess(directory, command)) {
      return child.awaitExit(expectedExitCode);
    }
  }

  String awaitExit(int expectedExitCode) throws IOException, InterruptedException {
    String output = readRemainingOutput();
    if (process.waitFor() != expectedExitCode) {
      throw new IOException(
          "Expected exit code %d, but was %d. Output:\n%s"
              .formatted(expectedExitCode, process.exitValue(), output));
    }
    return output;
  }

  String readRemainingOutput() {
    return process.inputReader().lines().collect(Collectors.joining("\n"));
  }

  /** Returns the output up to and including the first line that contains {@code text}. */
  String readOutputUntil(String text) throws IOException {
    StringBuilder output = new StringBuilder();
    for (String line = ""; !line.contains(text); output.append(line).append('\n')) {
      line = process.inputReader().readLine();
      if (line == null) {
        throw new IOException("The process exited without printing '" + text + "':\n" + output);
      }
    }
    return output.toString();
  }

  void discardOutput() throws IOException {
    while (process.inputReader().ready()) {
      process.inputReader().readLine();
    }
  }

  /** Waits until the processes are idle, as they normally are between two saves by a user. */
  void awaitIdle() throws InterruptedException {
    awaitIdle(POLL_INTERVAL);
  }

  /** Waits until the processes have used at most a fifth of a processor during {@code period}. */
  void awaitIdle(Duration period) throws InterruptedException {
    Duration previousCpuTime;
    do {
      previousCpuTime = getCpuTime();
      Thread.sleep(period);
    } while (getCpuTime().minus(previousCpuTime).abs().compareTo(period.dividedBy(5)) > 0);
  }

  boolean exitsWithin(int timeoutMillis) throws InterruptedException {
    return process.waitFor(timeoutMillis, TimeUnit.MILLISECONDS);
  }

  /** Returns the total resident memory of the process and its descendants. */
  long getResidentMegabytes() throws IOException, InterruptedException {
    String processIds =
        streamProcessTree()
            .map(handle -> String.valueOf(handle.pid()))
            .collect(Collectors.joining(","));
    try (ChildProcess ps =
        new ChildProcess(Path.of(""), List.of("ps", "-o", "rss=", "-p", processIds))) {
      return ps.process.inputReader().lines().map(String::strip).mapToLong(Long::parseLong).sum()
          / 1024;
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private Duration getCpuTime() {
    return streamProcessTree()
        .flatMap(handle -> handle.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  private Stream<ProcessHandle> streamProcessTree() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants());
  }
}
