package lockstep.cli;

import static lockstep.cli.CourseFixture.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandUsageTest {
  private CourseFixture course;

  @BeforeEach
  void writeCourse(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory.resolve("my course"));
  }

  @Test
  void unknownExerciseErrorListsValidIds() {
    for (String command : List.of("check", "hint", "solution", "reset", "goto", "verify", "pack")) {
      assertThat(course.run(command, "1.9").assertError())
          .contains("no exercise '1.9'", "1.1 to 1.2");
    }
  }

  @Test
  void unknownCommandErrorListsCommands() {
    assertThat(course.run("chek").assertError()).contains("'chek' is not a command", "check, list");
    assertThat(course.run("chek", "1.1").assertError()).contains("'chek' is not a command");
  }

  @Test
  void invalidOptionErrorRefersToCommandHelp() {
    assertThat(course.run("check", "--jsn").assertError())
        .contains("--jsn", "lockstep check --help");
    assertThat(course.run("check", "--db", "localhost").assertError()).contains("JDBC URL");
    assertThat(course.run("check", "--replay", "x:AB").assertError())
        .contains("exactly one exercise");
  }

  @Test
  void rejectsOptionBeforeCommand() {
    assertThat(course.run("--db", "jdbc:mariadb://127.0.0.1/", "check").assertError())
        .contains("command first");
    assertThat(course.run("1.1", "reset", "2.1").assertError()).contains("command first");
  }

  @Test
  void spaceSeparatedSelectionErrorSuggestsCommas() {
    assertThat(course.run("1.1", "1.2").assertError()).contains("commas");
    assertThat(course.run("check", "1.1", "1.2").assertError()).contains("commas");
  }

  @Test
  void helpCommandEqualsHelpOption() {
    assertThat(course.run("help").assertSuccess()).isEqualTo(course.run("--help").assertSuccess());
    assertThat(course.run("help", "pack").assertSuccess())
        .isEqualTo(course.run("pack", "--help").assertSuccess());
  }

  @Test
  void errorMessageMasksPasswordInUrl() {
    String url = "jdbc:postgresql://127.0.0.1/course?password=hunter2";

    assertThat(course.run("check", "1.1", url).assertError()).doesNotContain("hunter2");
    assertThat(course.run("check", url).assertError()).doesNotContain("hunter2");
    assertThat(course.run(url).assertError()).doesNotContain("hunter2");
  }

  @Test
  void invalidManifestIsReportedAndHelpStillWorks() throws IOException {
    course.appendToFile("module-02-words/exercises.toml", "points = ");

    assertThat(course.run("list").assertError()).contains("module-02-words/exercises.toml");
    assertThat(course.run("--help").assertSuccess()).contains("check", "handout", "Exit codes");
    assertThat(course.run("check", "--help").assertSuccess()).contains("--replay", "--db");
  }

  @Test
  void listAsJsonHasTheDocumentedFields() throws IOException {
    ObjectMapper json = new ObjectMapper();

    assertThat(json.readTree(course.run("list", "--json").assertSuccess()).get(0))
        .isEqualTo(
            json.readTree(
                """
                {"id": "1.1", "module": "module-01-sums", "title": "Add up", "points": 5,
                 "files": ["module-01-sums/src/main/java/tiny/Sums.java"],
                 "steps": [{"title": "Positive numbers", "points": 2},
                           {"title": "Negative numbers", "points": 3}]}
                """));
  }

  @Test
  void revealsOneHintPerInvocation() {
    assertThat(course.run("hint", "1.1").assertSuccess())
        .contains("Which \"loop\"?")
        .doesNotContain("total");
    assertThat(course.run("hint", "1.1").assertSuccess())
        .contains("Keep a total.")
        .doesNotContain("+=");
    course.run("hint", "1.1").assertSuccess();
    assertThat(course.run("hint", "1.1").assertSuccess())
        .contains("Hint 3 of 3", "hint 1.1 --step 2");
    assertThat(course.run("hint", "1.1", "--step", 2).assertSuccess()).contains("Mind the sign.");
    assertThat(course.run("hint", "1.1", "--step", 3).assertError()).contains("has 2 steps");
  }

  @Test
  void unreadableProgressFileIsReportedByNameAndNotOverwritten() throws IOException {
    String path = ".lockstep/progress/1.1.properties";
    for (String content : List.of("format=1\nstep1=\\u00", "format=?", "")) {
      course.writeFile(path, content);

      assertThat(course.run("list").assertError()).contains("1.1.properties is damaged");
      assertThat(course.readFile(path)).isEqualTo(content);
    }
    course.writeFile(path, "format=2");
    assertThat(course.run("list").assertError()).contains("1.1.properties", "later release");
  }

  @Test
  void helpListsEveryCommandInTheFullCourse() {
    String help = course.run("help").assertSuccess();

    assertThat(help.lines().filter(line -> line.matches("  [a-z]+ .*")))
        .map(line -> line.strip().split(" ")[0])
        .containsExactly(
            "check",
            "list",
            "hint",
            "solution",
            "reset",
            "undo",
            "pack",
            "update",
            "quiz",
            "lecture",
            "goto",
            "anomalies",
            "handout",
            "grade",
            "gradescope",
            "verify",
            "new");
  }

  @Test
  void solutionDiffIgnoresLineEndings() throws IOException {
    assertThat(course.run("solution", "2.1").assertSuccess())
        .contains("--- a/" + WORDS, "\n-    return 0;\n+    return numbers.length;\n");

    course.writeFile(WORDS, "\uFEFF" + course.readFile("solutions/" + WORDS).replace("\n", "\r\n"));
    assertThat(course.run("solution", "2.1").assertSuccess()).contains("same as the solution");
  }
}
