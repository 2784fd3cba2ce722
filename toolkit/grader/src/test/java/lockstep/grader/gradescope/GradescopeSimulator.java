package lockstep.grader.gradescope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.grader.execution.Assignment;

/** Simulates a Gradescope container: its directories, its root user and its memory limit. */
record GradescopeSimulator(Path root) {
  private static final long MEMORY_LIMIT_KILOBYTES = 768 * 1024;

  static GradescopeSimulator buildImage(Assignment assignment, Path directory)
      throws IOException, InterruptedException {
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
    GradescopeSimulator simulator =
        new GradescopeSimulator(Files.createDirectories(directory.resolve("autograder")));
    AutograderBundle.write(assignment, directory.resolve("autograder.zip"));
    simulator.runAsRoot(
        "unzip -q ../autograder.zip -d source && cp source/run_autograder . && source/setup.sh");
    return simulator;
  }

  JsonNode gradeSubmission(Path submission) throws IOException, InterruptedException {
    runAsRoot("rm -rf submission && cp -r '" + submission + "' submission && ./run_autograder");
    return new ObjectMapper().readTree(root.resolve("results/results.json").toFile());
  }

  /** Runs {@code shellCommand} as root, then restores file ownership to the test user. */
  void runAsRoot(String shellCommand) throws IOException, InterruptedException {
    String user = System.getProperty("user.name");
    List<String> command = new ArrayList<>(user.equals("root") ? List.of() : List.of("sudo", "-n"));
    command.addAll(List.of("bash", "-c", "trap 'chown -R " + user + " .' EXIT; " + shellCommand));
    Path log = root.resolveSibling("log");
    Process process =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    long peakKilobytes = 0;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      peakKilobytes =
          Math.max(
              peakKilobytes,
              process.descendants().mapToLong(GradescopeSimulator::readPeakKilobytes).sum());
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    assertThat(peakKilobytes)
        .as("total peak memory of all processes in kilobytes")
        .isLessThan(MEMORY_LIMIT_KILOBYTES);
  }

  /** Reads the kernel's peak resident size, which includes spikes between two polls. */
  private static long readPeakKilobytes(ProcessHandle process) {
    try {
      Matcher line =
          Pattern.compile("VmHWM:\\s*(\\d+)")
              .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return line.find() ? Long.parseLong(line.group(1)) : 0;
    } catch (IOException processExited) {
      return 0;
    }
  }
}
