package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.WORDS;
import static lockstep.cli.CourseFixture.getStarterSource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.FutureTask;
import lockstep.cli.command.CommandContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WatchModeTest {
  private final PipedOutputStream keys = new PipedOutputStream();
  private CourseFixture course;
  private BufferedReader screen;
  private FutureTask<Integer> watchTask;

  @BeforeEach
  void startWatchMode(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory);
    PipedWriter pipe = new PipedWriter();
    screen = new BufferedReader(new PipedReader(pipe, 1 << 20));
    PrintWriter out = new PrintWriter(pipe, true);
    CommandContext context =
        new CommandContext(directory, new PipedInputStream(keys), out, out, false, false);
    watchTask = new FutureTask<>(() -> Main.run(context, "--watch"));
    new Thread(watchTask).start();
  }

  @AfterEach
  void quitAndAssertNoChildProcesses() throws Exception {
    pressKey('q');
    assertThat(watchTask.get()).isZero();
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void advancesThroughExercisesAsFilesAreSaved() throws IOException {
    assertThat(awaitFrameContaining("step 1 of 2"))
        .contains("1.1 Add up", "Edit " + SUMS, "Wrong in step 1.")
        .doesNotContain("Wrong in step 2.", "org.junit");
    pressKey('h');
    assertThat(awaitFrameContaining("Hint 1 of 3")).doesNotContain("Hint 2");

    course.writeMethodBody(SUMS, "System.out.println(\"I am \\033[2Jhere\"); return 1;");
    assertThat(awaitFrameContaining("I am ?[2Jhere")).contains("Hint 1 of 3");
    saveByRename(SUMS, CourseFixture.createSource(SUMS, "return numbers[0] + numbers[1];"));
    assertThat(awaitFrameContaining("step 2 of 2"))
        .contains("passed  Positive")
        .doesNotContain("Hint");
    course.copySolution(SUMS);
    assertThat(awaitFrameContaining("Edit " + MEANS))
        .contains("passed  1.1 Add up (5 of 5 points)", "The sign is dropped");

    pressKey('s');
    awaitFrameContaining("2.1 Count");
    pressKey('l');
    assertThat(awaitFrameContaining("> 2.1")).contains("1 of 3 exercises solved");
    course.copySolution(WORDS);
    assertThat(awaitFrameContaining("Edit " + MEANS)).contains("passed  2.1");
    course.copySolution(MEANS);
    awaitFrameContaining("All solved");
    course.writeMethodBody(WORDS, "return 1;");
    awaitFrameContaining("Edit " + WORDS);
  }

  @Test
  void recoversFromInvalidSourcesAndManifests() throws IOException {
    awaitFrameContaining("Wrong in step 1.");
    course.writeMethodBody(SUMS, "return 1");
    awaitFrameContaining("';' expected");
    Files.delete(course.root.resolve(SUMS));
    awaitFrameContaining("Sums.java is missing");
    course.writeFile(SUMS, getStarterSource(SUMS));
    awaitFrameContaining("Wrong in step 1.");

    String manifest = course.readFile("module-01-sums/exercises.toml");
    course.appendToFile("module-01-sums/exercises.toml", "[[");
    awaitFrameContaining("not valid TOML");
    course.writeFile(
        "module-01-sums/exercises.toml",
        manifest.replace("Add up\"", "Order\"\nanswer_is_a_schedule = true"));
    awaitFrameContaining("1.1 Order");

    course.writeMethodBody(SUMS, "System.out.println(\"a timeline\"); return 3;");
    assertThat(awaitFrameContaining("passed  1.1")).contains("a timeline").doesNotContain("1.2");
    pressKey('n');
    awaitFrameContaining("Edit " + MEANS);
  }

  @Test
  void saveCancelsNonTerminatingRun() throws IOException {
    awaitFrameContaining("Wrong in step 1.");
    course.writeMethodBody(SUMS, "while (true) {}");
    // Keys are handled in order, so the list appears only after 'r' has started the run.
    pressKey('r');
    pressKey('l');
    awaitFrameContaining("> 1.1");

    course.copySolution(SUMS);

    assertThat(readFrame()).contains("passed  1.1");
  }

  private void saveByRename(String path, String text) throws IOException {
    course.writeFile(path + ".tmp", text);
    Files.move(
        course.root.resolve(path + ".tmp"),
        course.root.resolve(path),
        StandardCopyOption.REPLACE_EXISTING);
  }

  private void pressKey(char key) throws IOException {
    keys.write(key);
    keys.flush();
  }

  private String awaitFrameContaining(String text) throws IOException {
    String frame = readFrame();
    while (!frame.contains(text)) {
      frame = readFrame();
    }
    return frame;
  }

  private String readFrame() throws IOException {
    StringBuilder frame = new StringBuilder();
    for (String line = screen.readLine(); !line.endsWith("q quit"); line = screen.readLine()) {
      frame.append(line).append('\n');
    }
    return frame.toString();
  }
}
