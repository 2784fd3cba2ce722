package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUMS_TEST;
import static lockstep.cli.CourseFixture.SUM_SOLUTION;
import static lockstep.cli.CourseFixture.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandoutLeakTest extends HandoutTestBase {
  private static final String SUMS_STARTER = SUMS.replace("/src/", "/.starters/src/");
  private static final String HIDDEN_CHECK =
      """
      @lockstep.checks.Check(step = 1, name = "three numbers")
      void threeNumbers() { if (Sums.of(4, 5, 6) != 15) throw new AssertionError("Not 15."); }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "// %s\nreturn 0;",
        "// // %s\nreturn 0;",
        "return 0; /*\n * %s\n */",
        "if (true) return 0; %s",
        "return 0; }\nstatic int unused(int... numbers) { %s"
      })
  void rejectsStarterThatContainsTheSolution(String bodyFormat) throws IOException {
    course.writeMethodBody(SUMS_STARTER, bodyFormat.formatted(SUM_SOLUTION));

    assertRejected("01", SUMS_STARTER + " contains the solution to 1.1");
  }

  @Test
  void rejectsOneLineSolutionInAComment() throws IOException {
    String starter = WORDS.replace("/src/", "/.starters/src/");
    course.writeMethodBody(starter, "// return numbers.length;\nreturn 0;");

    assertRejected("02", starter + " contains the solution to 2.1");
  }

  @Test
  void rejectsStarterThatPassesWithOtherCodeOrDoesNotCompile() throws IOException {
    course.writeMethodBody(SUMS_STARTER, "return numbers[0] - ;");
    assertRejected("1.1", "1.1: The starter cannot be built");

    course.writeMethodBody(SUMS_STARTER, "return 0;");
    course.writeMethodBody(
        MEANS.replace("/src/", "/.starters/src/"), "return Sums.of(numbers) >> 1;");
    assertRejected(
        "1.2", "1.2: With the solutions of its prerequisites, the starter passes step 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SumsHiddenTest", "ExtraTest", "SumsTest"})
  void rejectsHiddenCheckInAPublicFile(String className) throws IOException {
    course.writeFile(
        "solutions/module-01-sums/src/hidden/java/tiny/SumsHiddenTest.java",
        "package tiny;\nclass SumsHiddenTest {\n" + HIDDEN_CHECK + "}");
    String path = SUMS_TEST.replace("SumsTest", className);
    course.writeFile(
        path,
        course
            .readFile(SUMS_TEST)
            .replace(
                "class SumsTest {",
                "class " + className + " {" + HIDDEN_CHECK.replace("threeNumbers", "renamed")));

    assertRejected("01", path + " contains a hidden check of 1.1");
  }

  private void assertRejected(String selection, String expectedMessage) {
    assertThat(course.run("handout", selection, "--out", student.root).assertError())
        .contains("Nothing was written", expectedMessage);
    assertThat(student.root).doesNotExist();
  }
}
