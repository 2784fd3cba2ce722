package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUMS_TEST;
import static lockstep.cli.CourseFixture.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private CourseFixture course;

  @BeforeEach
  void writeCourse(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory.resolve("my course"));
  }

  @Test
  void jsonReportsEveryExerciseDespiteCompileError() throws IOException {
    course.writeMethodBody(SUMS, "return numbers[0] + numbers[1];");
    course.writeMethodBody(MEANS, "return 3");
    course.copySolution(WORDS);

    JsonNode results =
        new ObjectMapper().readTree(course.run("check", "--json").assertChecksFailed());

    assertThat(
            results.valueStream().map(result -> result.get("id").asText() + result.get("passed")))
        .containsExactly("1.1false", "1.2false", "2.1true");
    assertThat(results.at("/0/checks/0/passed").asBoolean()).isTrue();
    assertThat(results.at("/0/checks/1/name").asText()).isEqualTo("3 == Sums.of(1, -2)");
    assertThat(results.at("/0/checks/1/message").asText()).contains("Wrong in step 2.");
    assertThat(results.at("/1/checks/0/message").asText()).contains("Means.java", "';' expected");
    assertThat(course.run("list").assertSuccess())
        .contains("1 of 2 steps", "1 of 3 exercises solved, 6 of 10");
    assertThat(course.run("hint", "1.1").assertSuccess()).contains("Mind the sign.");
  }

  @Test
  void progressIsInvalidatedWhenCheckedFilesChange() throws IOException {
    course.copySolution(SUMS);
    course.copySolution(MEANS);

    assertThat(course.run().assertChecksFailed())
        .contains("2.1 Count", "Wrong in step 1.")
        .doesNotContain("\033");
    assertThat(listSolvedIds()).containsExactly("1.1", "1.2");
    course.appendToFile(MEANS, "// more");
    assertThat(listSolvedIds()).containsExactly("1.1");
    course.copySolution(MEANS);
    course.appendToFile(SUMS, "// more");
    assertThat(listSolvedIds()).isEmpty();
    course.writeFile(SUMS, course.readFile("solutions/" + SUMS).replace("\n", "\r\n"));
    assertThat(listSolvedIds()).containsExactly("1.1", "1.2");
    course.appendToFile(SUMS_TEST, "// corrected");
    assertThat(listSolvedIds()).isEmpty();
  }

  @Test
  void failureNamesUnsolvedPrerequisite() throws IOException {
    assertThat(course.run("check", "1.2").assertChecksFailed()).startsWith("Pass 1.1 first");
    assertThat(course.run("check", "1.2,2.1").assertChecksFailed())
        .containsSubsequence("Pass 1.1 first", "Wrong in step 1.");
    assertThat(course.run("1.2").assertChecksFailed())
        .containsSubsequence("Pass 1.1 first", "Edit ");

    course.copySolution(SUMS);
    assertThat(course.run("1.1").assertSuccess())
        .contains("All solved", "lockstep pack 1.1", "lockstep 1.2");
    assertThat(course.run("check", "1.2").assertChecksFailed()).doesNotContain("Pass 1.1");
  }

  @Test
  void firstExerciseNamesTheLectureCommandIfTheModuleHasAnApplication() throws IOException {
    assertThat(course.run("2.1").assertChecksFailed()).doesNotContain("lecture");
    String manifest = "module-02-words/exercises.toml";
    course.writeFile(manifest, "application = \"tiny.Words\"\n" + course.readFile(manifest));

    assertThat(course.run("2.1").assertChecksFailed())
        .contains("lockstep lecture 02 for the web application and the race explorer");
  }

  private List<String> listSolvedIds() {
    return course
        .run("list")
        .assertSuccess()
        .lines()
        .filter(line -> line.endsWith(" solved"))
        .map(line -> line.substring(2, 5))
        .toList();
  }
}
