package lockstep.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUMS_TEST;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.authoring.handout.HandoutContents;
import lockstep.authoring.handout.HandoutWriter;
import lockstep.course.Course;
import lockstep.io.FileTrees;
import lockstep.io.TextFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Interrupts each command that changes files at each of its file operations. */
class InterruptedCommandTest {
  enum FaultKind {
    /** One operation fails. */
    FAILURE,
    /** No further operation takes effect, so neither does any cleanup code. */
    KILL
  }

  private static final class FaultInjector implements FaultInjectingFileSystem.OperationHook {
    private final FaultKind kind;
    private final int faultIndex;
    private int operationCount;
    private String faultLocation = "";

    FaultInjector(FaultKind kind, int faultIndex) {
      this.kind = kind;
      this.faultIndex = faultIndex;
    }

    @Override
    public void beforeOperation(String operation, Path file) throws IOException {
      int index = operationCount++;
      if (index == faultIndex) {
        faultLocation = "%s at operation %d: %s %s".formatted(kind, index, operation, file);
      }
      if (kind == FaultKind.KILL && index >= faultIndex) {
        throw new IllegalStateException("Killed");
      }
      if (index == faultIndex) {
        throw new IOException("No space left on device");
      }
    }
  }

  @TempDir private Path directory;
  private CourseFixture course;

  @BeforeEach
  void writeCourse() throws IOException {
    course = CourseFixture.createIn(directory.resolve("course"));
  }

  @ParameterizedTest
  @CsvSource({
    "reset 01, FAILURE", "reset 01, KILL", "undo, FAILURE", "undo, KILL",
    "goto 1.2, FAILURE", "goto 1.2, KILL", "update, FAILURE", "update, KILL"
  })
  void rerunReachesTheUninterruptedStateAndLosesNoEdit(String command, FaultKind kind)
      throws IOException {
    Object[] arguments = prepareCommand(command);
    Map<String, String> initialTree = readTree();
    Map<String, String> filesBefore = readUserFiles();
    FaultInjector counter = new FaultInjector(kind, Integer.MAX_VALUE);
    runWithHook(counter, arguments).assertSuccess();
    Map<String, String> filesAfter = readUserFiles();
    course.run("undo").assertSuccess();
    assertThat(readUserFiles()).isEqualTo(filesBefore).isNotEqualTo(filesAfter);
    assertThat(counter.operationCount).isGreaterThan(30);

    for (int index = 0; index < counter.operationCount; index++) {
      restoreTree(initialTree);
      FaultInjector injector = new FaultInjector(kind, index);
      CommandResult result = runWithHook(injector, arguments);
      if (result.exitCode() != 0) {
        if (kind == FaultKind.FAILURE) {
          result.assertError();
          assertThat(readUserFiles()).as(injector.faultLocation).isEqualTo(filesBefore);
        }
        course.run(arguments).assertSuccess();
      }
      assertThat(readUserFiles()).as(injector.faultLocation).isEqualTo(filesAfter);
      course.run("undo").assertSuccess();
      assertThat(readUserFiles()).as("undo after " + injector.faultLocation).isEqualTo(filesBefore);
    }
  }

  @Test
  void killedRollbackIsRepeated() throws IOException {
    prepareCommand("reset 01");
    Map<String, String> filesBefore = readUserFiles();
    killResetAfterFirstFile();
    Map<String, String> interruptedTree = readTree();

    for (int index = 0;
        runWithHook(new FaultInjector(FaultKind.KILL, index), "list").exitCode() != 0;
        index++) {
      course.run("list").assertSuccess();
      assertThat(readUserFiles()).as("kill at operation %d", index).isEqualTo(filesBefore);
      restoreTree(interruptedTree);
    }
    assertThat(readUserFiles()).isEqualTo(filesBefore);
  }

  @Test
  void undoAfterAKillRevertsOnlyTheKilledCommand() throws IOException {
    course.run("goto", "1.2").assertSuccess();
    prepareCommand("reset 01");
    Map<String, String> filesBefore = readUserFiles();
    killResetAfterFirstFile();

    assertThat(course.run("undo").assertSuccess()).contains("'reset 01' was interrupted");

    assertThat(readUserFiles()).isEqualTo(filesBefore);
  }

  @Test
  void rollbackKeepsBothVersionsOfAFileEditedAfterTheKill() throws IOException {
    prepareCommand("reset 01");
    killResetAfterFirstFile();
    course.writeFile(SUMS, "edited after the kill");

    assertThat(course.run("list").err()).contains(SUMS, "undo 1");

    assertThat(course.readFile(SUMS)).isEqualTo("edited after the kill");
    course.run("undo", 1).assertSuccess();
    assertThat(course.readFile(SUMS)).isEqualTo("my sums");
  }

  @Test
  void undoWithAReadOnlyFileChangesNothingAndCanBeRepeated() throws IOException {
    prepareCommand("reset 01");
    Map<String, String> editedFiles = readUserFiles();
    course.run("reset", "01").assertSuccess();
    Map<String, String> starters = readUserFiles();

    // Permissions do not restrict the root user, so the access check is simulated.
    CommandResult result =
        runWithHook(
            (operation, file) -> {
              if (operation.equals("access") && file.endsWith(MEANS)) {
                throw new AccessDeniedException(file.toString());
              }
            },
            "undo");

    assertThat(result.assertError()).contains(MEANS + " is read-only");
    assertThat(readUserFiles()).isEqualTo(starters);
    course.run("undo").assertSuccess();
    assertThat(readUserFiles()).isEqualTo(editedFiles);
  }

  private void killResetAfterFirstFile() throws IOException {
    runWithHook(
        (operation, file) -> {
          if (operation.equals("move") && file.equals(course.root.toRealPath().resolve(MEANS))) {
            throw new IllegalStateException("Killed");
          }
        },
        "reset",
        "01");
    assertThat(course.readFile(SUMS)).isEqualTo(CourseFixture.getStarterSource(SUMS));
    assertThat(course.readFile(MEANS)).isEqualTo("my means");
  }

  /** Edits the user's files so that {@code command} changes several, and returns its arguments. */
  private Object[] prepareCommand(String command) throws IOException {
    if (command.equals("update")) {
      return prepareUpdate();
    }
    course.writeFile(SUMS, "my sums");
    course.writeFile(MEANS, "my means");
    if (command.equals("undo")) {
      course.run("reset", "01").assertSuccess();
      course.writeFile(SUMS, "edited after the reset");
    }
    return command.split(" ", -1);
  }

  /** The update adds, replaces, deletes and keeps files. */
  private Object[] prepareUpdate() throws IOException {
    course.writeFile("toolkit/cli/src/main/old/Obsolete.java", "class Obsolete {}");
    CourseFixture student = new CourseFixture(writeHandout("student"));
    Files.delete(course.root.resolve("toolkit/cli/src/main/old/Obsolete.java"));
    course.writeFile("toolkit/cli/src/main/new/Added.java", "class Added {}");
    course.appendToFile(SUMS_TEST, "// corrected");
    course.appendToFile(MEANS.replace("/src/", "/.starters/src/"), "// corrected");
    Path correction = writeHandout("correction");
    student.writeFile(SUMS, "my sums");
    student.appendToFile(SUMS_TEST, "// my experiment");
    course = student;
    return new Object[] {"update", correction};
  }

  private Path writeHandout(String name) throws IOException {
    Course source = Course.load(course.root);
    new HandoutWriter(directory.resolve(name))
        .write(new HandoutContents(source, source.selectExercises("01"), 1));
    return directory.resolve(name);
  }

  private CommandResult runWithHook(
      FaultInjectingFileSystem.OperationHook hook, Object... arguments) {
    return CommandResult.runCommand(
        new FaultInjectingFileSystem(hook).wrapPath(course.root), arguments);
  }

  private Map<String, String> readUserFiles() throws IOException {
    Map<String, String> files = readTree();
    files.keySet().removeIf(path -> path.startsWith(".lockstep/"));
    return files;
  }

  private Map<String, String> readTree() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(course.root).filter(Files::isRegularFile)) {
      for (Path file : paths.toList()) {
        files.put(TextFiles.toRelativePath(course.root, file), Files.readString(file, ISO_8859_1));
      }
    }
    return files;
  }

  private void restoreTree(Map<String, String> files) throws IOException {
    FileTrees.deleteRecursively(course.root.resolve(".lockstep"));
    Map<String, String> currentFiles = readTree();
    for (String path : currentFiles.keySet()) {
      if (!files.containsKey(path)) {
        FileTrees.deleteWithEmptyParents(course.root.resolve(path));
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      if (!file.getValue().equals(currentFiles.get(file.getKey()))) {
        course.writeFile(file.getKey(), file.getValue());
      }
    }
  }
}
