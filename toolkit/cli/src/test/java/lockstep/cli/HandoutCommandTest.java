package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUM_SOLUTION;
import static lockstep.cli.CourseFixture.WORDS;
import static lockstep.cli.CourseFixture.getStarterSource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.ExerciseStep;
import org.junit.jupiter.api.Test;

class HandoutCommandTest extends HandoutTestBase {
  @Test
  void containsStartersAndNoInstructorFiles() throws IOException {
    course.copySolution(SUMS);
    course.writeFile(MEANS + ".orig", SUM_SOLUTION);
    course.writeFile("module-01-sums/target/classes/Sums.java", SUM_SOLUTION);
    course.writeFile("module-01-sums/my-notes.md", SUM_SOLUTION);
    course.writeFile("toolkit/cli/src/test/java/ToolTest.java", SUM_SOLUTION);

    course.run("handout", "01", "--out", student.root).assertSuccess();

    try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("week 1.zip"));
        Stream<Path> files = Files.walk(zip.getPath("week 1")).filter(Files::isRegularFile)) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file))
            .isEqualTo(student.readFile(file.subpath(1, file.getNameCount()).toString()))
            .doesNotContain("Math.abs", "module-02", "<id>solutions</id>");
      }
    }
    assertThat(student.readFile(SUMS)).isEqualTo(getStarterSource(SUMS));
    assertThat(student.readFile(".github/workflows/checks.yml"))
        .containsSubsequence("cache/restore", "lockstep --version", "cache/save", "lockstep check");
    assertThat(student.run("list", "--json").assertSuccess())
        .isEqualTo(course.run("list", "01", "--json").assertSuccess());
    assertThat(student.run("help").assertSuccess())
        .contains("\n  pack ")
        .doesNotContainPattern("\n  (solution|goto|handout|grade|gradescope|verify|new) ");
    for (String command : List.of("solution", "goto", "verify")) {
      assertThat(student.run(command, "1.1").assertError()).contains("requires the solutions");
    }
  }

  @Test
  void appliesPointOverridesAndHintLimit() throws IOException {
    course.writeFile("solutions/module-01-sums/points.toml", "\"1.1\" = [7, 1]");

    course.run("handout", "01", "--hints", 1, "--out", student.root + ".zip").assertSuccess();

    assertThat(Course.load(student.root).getExercise("1.1").steps().getFirst())
        .isEqualTo(new ExerciseStep(1, "Positive numbers", 7, List.of("Which \"loop\"?")));
    course.run("handout", "01", "--hints", 0, "--out", student.root).assertSuccess();
    assertThat(student.run("hint", "1.1").assertSuccess()).contains("no hints");
  }

  @Test
  void showsExplanationOnlyAfterAPassAndOmitsItWithoutHints() throws IOException {
    course.run("handout", "01", "--out", student.root).assertSuccess();
    assertThat(student.run("check", "1.1").assertChecksFailed()).doesNotContain("Why it works");
    student.writeMethodBody(SUMS, SUM_SOLUTION);
    assertThat(student.run("check", "1.1").assertSuccess())
        .contains("  Why it works\n    The sign is dropped\n    before the addition.\n");

    Path withoutHints = student.root.resolveSibling("without-hints");
    course.run("handout", "01", "--hints", 0, "--out", withoutHints).assertSuccess();
    assertThat(Course.load(withoutHints).getExercise("1.1").explanation()).isEmpty();
  }

  @Test
  void reportsSolutionCodeInAnExplanation() throws IOException {
    String manifest = "module-01-sums/exercises.toml";
    course.writeFile(
        manifest,
        course.readFile(manifest).replace("before the addition.", SUM_SOLUTION.replace(" ", "\n")));

    assertThat(course.run("handout", "01", "--out", student.root).assertSuccess())
        .contains("of it is in " + manifest);
    assertThat(course.run("handout", "01", "--hints", 0, "--out", student.root).assertSuccess())
        .doesNotContain(manifest);
  }

  @Test
  void reportsSolutionsDisclosedByGivenCode() throws IOException {
    assertThat(course.run("handout", "02", "--out", student.root).assertSuccess())
        .doesNotContain("1.1");
    course.writeMethodBody(
        "module-02-words/src/main/java/tiny/Given.java", SUM_SOLUTION.replace(" ", "\n "));

    assertThat(course.run("handout", "02", "--out", student.root).assertSuccess())
        .contains("1.1 Add up", "tiny/Given.java");
  }

  @Test
  void reportsDisclosuresDeclaredInRevealsToml() throws IOException {
    String revealsFile = "solutions/module-02-words/reveals.toml";
    course.writeFile(revealsFile, "\"1.2\" = \"src/main/java/tiny/Words.java\"");
    assertThat(course.run("handout", "02", "--out", student.root).assertSuccess())
        .containsSubsequence("1.2 Take the mean", "its idea is in " + WORDS);

    for (String invalidContent :
        List.of("\"1.2\" = \"Gone.java\"", "1.2 = \"exercises.toml\"", "[[")) {
      course.writeFile(revealsFile, invalidContent);
      assertThat(course.run("handout", "02", "--out", student.root).assertError())
          .contains(revealsFile);
    }
  }

  @Test
  void rejectsFileThatContainsSolution() throws IOException {
    course.writeMethodBody(SUMS.replace("Sums", "SumsLive"), SUM_SOLUTION);

    assertThat(course.run("handout", "01", "--out", student.root).assertError())
        .contains("SumsLive.java contains the solution to 1.1");
    assertThat(student.root).doesNotExist();
  }

  @Test
  void overwritesOnlyUnmodifiedHandout() throws IOException {
    course.run("handout", "01", "--out", student.root).assertSuccess();
    student.writeFile(".git/HEAD", "published");
    course.run("handout", "02", "--out", student.root).assertSuccess();
    assertThat(student.root.resolve("module-01-sums")).doesNotExist();
    assertThat(student.readFile(".git/HEAD")).isEqualTo("published");

    student.writeFile(WORDS, "someone's work");
    assertThat(course.run("handout", "02", "--out", student.root).assertError()).contains(WORDS);
    assertThat(student.readFile(WORDS)).isEqualTo("someone's work");
    assertThat(course.run("handout", "02", "--out", course.root).assertError())
        .contains("other content");
    Files.writeString(directory.resolve("thesis.zip"), "mine");
    assertThat(course.run("handout", "02", "--out", directory.resolve("thesis")).assertError())
        .contains("thesis.zip exists");
    assertThat(directory.resolve("thesis")).doesNotExist();
  }

  @Test
  void resumesAfterAnInterruptedWrite() throws IOException {
    course.run("handout", "02", "--out", student.root).assertSuccess();
    course.appendToFile("lockstep", "# corrected");
    student.writeFile("lockstep", course.readFile("lockstep"));
    student.writeFile(".pom.xml.lockstep-tmp", "<pro");

    course.run("handout", "02", "--out", student.root).assertSuccess();

    assertThat(student.root.resolve(".pom.xml.lockstep-tmp")).doesNotExist();
  }
}
