package lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUMS_TEST;
import static lockstep.cli.CourseFixture.SUM_SOLUTION;
import static lockstep.cli.CourseFixture.WORDS;
import static lockstep.cli.CourseFixture.getStarterSource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lockstep.io.FileTrees;
import lockstep.io.TextFiles;
import org.junit.jupiter.api.Test;

/** Handouts that contain only some exercises of the course. */
class PartialHandoutTest extends HandoutTestBase {
  private static final String MEANS_TEST = SUMS_TEST.replace("SumsTest", "MeansTest");

  @Test
  void omitsUnselectedExerciseAndItsHelpers() throws IOException {
    course.writeMethodBody(SUMS_TEST.replace("SumsTest", "MeansFixture"), "return 1;");
    course.appendToFile(MEANS_TEST, "class Usage { MeansFixture fixture; }");

    assertThat(course.run("handout", "1.1", "--out", student.root).assertSuccess())
        .contains("Omitted: 1.2");

    TextFiles.readTree(student.root, "")
        .forEach(
            (path, content) ->
                assertThat(path + new String(content, UTF_8))
                    .doesNotContain("Means", "Take the mean"));
    assertThat(student.root.resolve("module-01-sums/.originals").toFile().list()).hasSize(1);
    assertThat(student.root.resolve(MEANS.replace("/src/", "/.starters/src/"))).doesNotExist();
    student.writeMethodBody(SUMS, SUM_SOLUTION);
    student.run("check").assertSuccess();
  }

  @Test
  void includesAndReportsAStarterThatGivenCodeNeeds() throws IOException {
    course.writeMethodBody(SUMS.replace("Sums", "Given"), "return Means.of(numbers);");

    assertThat(course.run("handout", "1.1", "--out", student.root).assertSuccess())
        .contains("Means.java of 1.2 is included");

    assertThat(student.readFile(MEANS)).isEqualTo(getStarterSource(MEANS));
    assertThat(student.root.resolve(MEANS_TEST)).doesNotExist();
  }

  @Test
  void correctionOfOneExerciseKeepsTheOthersInEitherOrder() throws IOException {
    Path fullZip = directory.resolve("week 1.zip");
    course.run("handout", "01", "--out", student.root).assertSuccess();
    course.appendToFile(SUMS_TEST, "// corrected");
    CourseFixture lateStudent = new CourseFixture(directory.resolve("correction"));
    course.run("handout", "1.1", "--out", lateStudent.root).assertSuccess();
    student.writeFile(MEANS, "my work");

    student.run("update", directory.resolve("correction.zip")).assertSuccess();
    lateStudent.run("update", fullZip).assertSuccess();

    assertThat(student.readFile(MEANS)).isEqualTo("my work");
    for (CourseFixture copy : List.of(student, lateStudent)) {
      assertThat(copy.readFile(SUMS_TEST)).endsWith("// corrected");
      assertThat(copy.readFile(MEANS_TEST)).isEqualTo(course.readFile(MEANS_TEST));
      assertThat(copy.run("list", "--json")).isEqualTo(course.run("list", "01", "--json"));
      assertThat(copy.run("update", fullZip).assertSuccess()).contains("up to date");
    }
  }

  @Test
  void moduleFromRelease1IsReportedAndDoesNotBlockOthers() throws IOException {
    course.run("handout", "01", "--out", student.root).assertSuccess();
    FileTrees.deleteRecursively(student.root.resolve("module-01-sums/.originals"));
    student.writeFile(
        "handout.json", student.readFile("handout.json").replaceAll(".*/\\.originals/.*", ""));
    student.writeMethodBody(SUMS, SUM_SOLUTION);
    String remedy = "a new handout that includes 01,";

    assertThat(course.run("handout", "02", "--out", directory.resolve("week2")).assertSuccess())
        .contains("release 1.0", "handout 01,02 --out");
    assertThat(student.run("update", directory.resolve("week2")).err()).contains(remedy);

    assertThat(student.run("check", "1.1").assertError()).contains("from release 1.0", remedy);
    assertThat(student.run().assertChecksFailed()).contains("2.1").doesNotContain("1.1");
    student.writeFile(WORDS, course.readFile("solutions/" + WORDS));
    student.run("check", "02").assertSuccess();
    assertThat(student.run("check").assertChecksFailed()).contains("4 of 4 points");
    assertThat(student.run("pack", "01", "--out", directory).assertSuccess())
        .contains("Submit")
        .doesNotContain("points");

    course.run("handout", "01", "--out", directory.resolve("remedy")).assertSuccess();
    assertThat(student.run("update", directory.resolve("remedy")).err()).isEmpty();
    student.run("check", "1.1").assertSuccess();
  }
}
