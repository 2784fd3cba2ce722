package lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import lockstep.course.Course;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the launcher in a new clone with an empty Maven cache. Requires git, Maven and script. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherIT {
  /** Maps code that exceeds a limit to the message that watch mode must show. */
  private static final Map<String, String> EXPECTED_MESSAGE_BY_CODE =
      Map.of(
          "while (true) {}", "of CPU time",
          "System.exit(0);", "System.exit, which is not allowed",
          "while (true) System.out.println(1);", "an infinite loop that prints",
          "for (var all = new java.util.ArrayList<long[]>(); ; ) all.add(new long[99_999]);",
              "out of memory");

  private TestShell shell;
  private CommandResult firstRuns;
  private String exerciseFile;

  /** The clone's path has a space and a non-ASCII letter; this JVM uses the symlink "course". */
  @BeforeAll
  void startTwoLaunchersConcurrently(@TempDir Path directory)
      throws IOException, InterruptedException {
    TestShell.inDirectory(Files.createDirectory(directory.resolve("origin"))).commitProject();
    shell =
        TestShell.inDirectory(directory)
            .withVariable("LC_ALL", "C")
            .withVariable("MAVEN_OPTS", "-Dmaven.repo.local=" + directory.resolve("cache"));
    firstRuns =
        shell.run(
            """
            name=$(printf 'my caf\\303\\251')
            git clone -q "file://$PWD/origin" "$name"
            ln -s "$name" course
            mkdir bin && ln -s ../course/lockstep bin/lockstep
            bin/lockstep list > list.txt & other=$!
            bin/lockstep check 1.1 || status=$?
            wait $other
            exit $status
            """);
    Course course = Course.load(directory.resolve("course"));
    exerciseFile =
        course.toRelativePath(course.getExercise("1.1").files().getFirst().workingCopy());
  }

  @Test
  void concurrentFirstRunsBuildOnce() {
    assertThat(firstRuns.assertChecksFailed())
        .contains("FAILED  1.1")
        .doesNotContain("could not run");
    assertThat(shell.directory().resolve("list.txt")).content(UTF_8).contains("> 1.1");
    assertThat(firstRuns.err()).containsOnlyOnce("Building the toolkit");
    assertThat(firstRuns.err().lines()).allMatch(line -> line.matches("(Building|Waiting) .*"));
  }

  @Test
  void printsVersion() throws Exception {
    assertThat(shell.run("bin/lockstep --version").assertSuccess())
        .containsPattern("Lockstep \\d.* Java \\d");
  }

  @Test
  void builtToolkitRunsWithoutMavenAndReportsCompileError() throws Exception {
    TestShell student = createShellWithStub("mvn", "exit 1").withVariable("FILE", exerciseFile);

    CommandResult broken = student.run("echo '}' >> course/$FILE; bin/lockstep check 1.1");
    CommandResult solved =
        student.run("cp course/solutions/$FILE course/$FILE; cd course; sh lockstep 1.1");

    assertThat(broken.assertChecksFailed()).contains("could not run", exerciseFile);
    assertThat(solved.assertSuccess()).contains("All solved");
    assertThat(broken.err() + solved.err()).isEmpty();
    student.run("bin/lockstep reset 1.1").assertSuccess();
  }

  /** This is the command of the Maven view in VS Code. */
  @Test
  void mavenRunsChecksFromModulePom() throws Exception {
    String moduleName = exerciseFile.substring(0, exerciseFile.indexOf('/'));

    CommandResult result =
        shell
            .withVariable("LC_ALL", "C.UTF-8")
            .run("cd course; mvn -B -f " + moduleName + "/pom.xml test");

    assertThat(result.out())
        .containsPattern("Tests run: [1-9]")
        .doesNotContain("Could not resolve");
  }

  @Test
  void rebuildsChangedSourceWithOldTimestamp() throws Exception {
    CommandResult help =
        shell.run(
            """
            file=course/toolkit/cli/src/main/java/lockstep/cli/command/HintCommand.java
            sed -i 's/Show the next hint/Show one more hint/' $file
            touch -t 200101010000 $file
            bin/lockstep --help
            """);

    assertThat(help.assertSuccess()).contains("Show one more hint");
    assertThat(help.err().lines()).singleElement().asString().startsWith("Building");
  }

  @Test
  void reportsMissingOrOutdatedJavaAndMaven() throws Exception {
    String unbuiltCommand = "origin/lockstep list";

    assertThat(shell.withVariable("JAVA_HOME", "/no/jdk").run(unbuiltCommand).assertError())
        .contains("JAVA_HOME");
    assertThat(
            createShellWithStub("java", "echo 'openjdk version \"17.0.9\"' >&2")
                .withVariable("JAVA_HOME", "")
                .run(unbuiltCommand)
                .assertError())
        .contains("not Java 21", "adoptium.net");
    assertThat(
            createShellWithStub("mvn", "echo Apache Maven 3.5.4; exit 1")
                .run(unbuiltCommand)
                .assertError())
        .contains("3.5.4 is too old", "maven.apache.org");
  }

  @Test
  void ctrlCRestoresTerminalAndTerminatesWorkers() throws Exception {
    Process terminal =
        shell
            .withVariable("TERM", "xterm")
            .withVariable("NO_COLOR", "1")
            .createProcessBuilder("exec script -qec 'bin/lockstep 1.2' /dev/null")
            .start();
    StringBuilder screen = new StringBuilder(readUntil("FAILED", terminal));
    List<ProcessHandle> descendants = terminal.descendants().toList();

    terminal.getOutputStream().write(3);
    terminal.getOutputStream().flush();

    screen.append(new String(terminal.getInputStream().readAllBytes(), UTF_8));
    assertThat(terminal.waitFor()).isZero();
    assertThat(screen)
        .containsSubsequence("\033[?1049h", "q quit", "\033[?1049l", "Last exercise: 1.2")
        .doesNotContainPattern("\033\\[[\\d;]*m");
    assertThat(descendants).hasSizeGreaterThan(1).noneMatch(ProcessHandle::isAlive);
  }

  @Test
  void watchModeReportsExceededLimitsAndContinues() throws Exception {
    Path file = shell.directory().resolve("course").resolve(exerciseFile);
    String starter = Files.readString(file);
    Process watchProcess =
        shell.createProcessBuilder("cd / && exec \"$OLDPWD/bin/lockstep\" 1.1 --watch").start();
    try {
      readUntil("FAILED", watchProcess);
      for (var entry : EXPECTED_MESSAGE_BY_CODE.entrySet()) {
        Files.writeString(file, insertCode(starter, entry.getKey()));
        readUntil(entry.getValue(), watchProcess);
      }
      Files.write(
          file, Files.readAllBytes(shell.directory().resolve("course/solutions/" + exerciseFile)));
      readUntil("All solved", watchProcess);
    } finally {
      watchProcess.destroy();
      watchProcess.waitFor();
      Files.writeString(file, starter);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"HUP", "TERM", "KILL"})
  void signalDuringInfiniteLoopTerminatesWorkers(String signal) throws Exception {
    Path file = shell.directory().resolve("course").resolve(exerciseFile);
    String starter = Files.readString(file);
    Process watchProcess = shell.createProcessBuilder("exec bin/lockstep 1.1 --watch").start();
    try {
      readUntil("q quit", watchProcess);
      Files.writeString(file, insertCode(starter, "while (true) {}"));
      watchProcess.getOutputStream().write("rl".getBytes(UTF_8));
      watchProcess.getOutputStream().flush();
      readUntil("l back", watchProcess);
      List<ProcessHandle> workers = watchProcess.descendants().toList();

      shell.run("kill -%s %d".formatted(signal, watchProcess.pid())).assertSuccess();

      // A terminated orphan may remain as a zombie process, which has no command.
      assertThat(workers).isNotEmpty();
      while (workers.stream().anyMatch(worker -> worker.info().command().isPresent())) {
        Thread.yield();
        assertThat(Thread.interrupted()).as("timed out while workers were alive").isFalse();
      }
    } finally {
      watchProcess.destroyForcibly();
      Files.writeString(file, starter);
    }
  }

  private static String insertCode(String starter, String code) {
    return starter.replace("// TODO", "if (true) { " + code + " } // TODO");
  }

  private static String readUntil(String text, Process process) throws IOException {
    StringBuilder output = new StringBuilder();
    while (output.indexOf(text) < 0) {
      int next = process.getInputStream().read();
      assertThat(next).as("next byte after the output %s", output).isNotNegative();
      output.append((char) next);
    }
    return output.toString();
  }

  /** Returns a shell in which the program {@code name} is replaced by {@code script}. */
  private TestShell createShellWithStub(String name, String script) throws IOException {
    Path bin = Files.createTempDirectory(shell.directory(), name);
    Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script).toFile().setExecutable(true);
    return shell.withVariable("PATH", bin + File.pathSeparator + System.getenv("PATH"));
  }
}
