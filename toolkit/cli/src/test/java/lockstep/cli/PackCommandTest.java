package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUMS_TEST;
import static lockstep.cli.CourseFixture.SUM_SOLUTION;
import static lockstep.cli.CourseFixture.createSource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lockstep.io.TextFiles;
import org.junit.jupiter.api.Test;

class PackCommandTest extends HandoutTestBase {
  @Test
  void packContainsStudentFilesAndReportsScore() throws IOException {
    course.run("handout", "01,02", "--out", student.root).assertSuccess();
    String helper = SUMS.replace("Sums", "Helper");
    student.writeMethodBody(helper, SUM_SOLUTION);
    student.writeMethodBody(SUMS, "return Helper.of(numbers);");
    student.appendToFile(SUMS_TEST, "// edited");
    Path pack = directory.resolve("submission-01.zip");

    assertThat(student.run("pack", "01", "--out", directory).assertSuccess())
        .contains("5 of 6 points", SUMS_TEST);

    try (var zip = new ZipFile(pack.toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".java")))
          .containsExactlyInAnyOrder(SUMS, MEANS, helper);
    }
    assertThat(student.run("pack", "01", "--out", directory.resolve("week 1.zip")).assertError())
        .contains("exists");
  }

  @Test
  void packIncludesGivenClassOnlyIfEdited() throws IOException {
    String edited = SUMS.replace("Sums", "Edited");
    String unmodified = SUMS.replace("Sums", "Untouched");
    course.writeMethodBody(edited, "return 1;");
    course.writeMethodBody(unmodified, "return 2;");
    course.run("handout", "01", "--out", student.root).assertSuccess();
    student.appendToFile(edited, "// edited");

    assertThat(student.run("pack", "1.1", "--out", directory).assertSuccess()).contains(edited);

    try (var zip = new ZipFile(directory.resolve("submission-1.1.zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName)).contains(edited).doesNotContain(unmodified);
    }
  }

  @Test
  void includesAnotherExercisesFileAndAHelperWithACommentedImport() throws IOException {
    course.run("handout", "01", "--out", student.root).assertSuccess();
    String helper = SUMS.replace("Sums", "Helper");
    student.writeFile(
        helper, "// import org.junit.jupiter.api.Test;\n" + createSource(helper, SUM_SOLUTION));
    student.writeMethodBody(MEANS, "return Helper.of(numbers);");
    student.writeMethodBody(SUMS, "return Means.of(numbers);");

    assertScoreEqualsGrade(5);
  }

  @Test
  void scoreIgnoresEditedGivenCodeAndTests() throws IOException {
    String given = SUMS.replace("Sums", "Given");
    course.writeMethodBody(given, "return 3 * numbers[1] / 2;");
    course.run("handout", "01", "--out", student.root).assertSuccess();
    student.writeMethodBody(given, SUM_SOLUTION);
    student.writeMethodBody(SUMS, "return Given.of(numbers);");
    student.writeFile(SUMS_TEST, student.readFile(SUMS_TEST).replace("1, -2", "1, 2"));
    student.run("check", "1.1").assertSuccess();

    assertScoreEqualsGrade(2);
  }

  @Test
  void reportsAPackThatGradingWouldReject() throws IOException {
    course.run("handout", "01", "--out", student.root).assertSuccess();
    student.appendToFile(SUMS, "class AssertionError {}");

    assertThat(student.run("pack", "1.1", "--out", directory).assertError())
        .contains("cannot be graded automatically", "shadow");
  }

  private void assertScoreEqualsGrade(int expectedPoints) throws IOException {
    Path submissions = directory.resolve("submissions");
    assertThat(student.run("pack", "1.1", "--out", submissions.resolve("ada.zip")).assertSuccess())
        .contains(expectedPoints + " of 5 points.");
    course.run("grade", submissions, "--only", "1.1", "--out", directory.resolve("grades"));
    assertThat(TextFiles.read(directory.resolve("grades/marks.csv")))
        .contains("," + expectedPoints + ",5,");
  }
}
