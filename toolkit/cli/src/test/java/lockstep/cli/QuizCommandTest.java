package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the seat booking exercise that {@code new} generates, as an instructor's own exercise. */
class QuizCommandTest {
  private static final String BOOKING = "module-03-seats/src/main/java/course/seats/Booking.java";
  private static final String SOLUTION_SQL = "free > 0";

  @TempDir private static Path directory;
  private static CourseFixture course;

  @BeforeAll
  static void writeCourse() throws IOException {
    course = CourseFixture.createIn(directory.resolve("course"));
    course.run("new", "module", "seats", "Booking").assertSuccess();
  }

  @Test
  void sameSeedWritesSameBytesAndKeysAgreeWithASimulation() throws IOException {
    Path first = directory.resolve("first");
    Path second = directory.resolve("second");

    CommandResult result =
        course.run("quiz", "03", "--seed", 7, "--questions", 6, "--versions", 2, "--out", first);
    course
        .run("quiz", "03", "--seed", 7, "--questions", 6, "--versions", 2, "--out", second)
        .assertSuccess();

    assertThat(result.assertSuccess()).contains("2 papers of 6 questions", "--seed 7");
    assertThat(result.err()).contains("shows parts of the solutions");
    for (String name : List.of("quiz.html", "key.html", "moodle.xml", "qti.zip")) {
      assertThat(first.resolve("version-2/" + name))
          .hasSameBinaryContentAs(second.resolve("version-2/" + name));
    }
    Document key = Jsoup.parse(first.resolve("version-1/key.html"));
    assertThat(key.select(".question").eachText())
        .hasSize(6)
        .noneMatch(text -> text.contains("TODO"))
        .isNotEqualTo(
            Jsoup.parse(first.resolve("version-2/key.html")).select(".question").eachText());
    assertThat(key.select(".question"))
        .filteredOn(question -> question.text().contains("What is the immediate result"))
        .isNotEmpty()
        .allSatisfy(
            question ->
                assertThat(findKeyText(question)).isEqualTo(simulateLastStatement(question)));
  }

  @Test
  void practiceExplainsEachChoiceAndShowsNoSolution() {
    String output =
        CommandResult.runWithInput(
                course.root, "?\n a \nq\n", "quiz", "3.1", "--seed", 1, "--questions", 100)
            .assertSuccess();

    assertThat(output)
        .containsSubsequence(
            "The code gives only",
            "Question 1 of",
            "Type a letter",
            "Type a letter",
            "when the code ran",
            "Question 2 of",
            " of 1 correct. The seed was 1.")
        .doesNotContain("Question 3 of");
    assertThat(
            CommandResult.runWithInput(
                    course.root, "a\n".repeat(100), "quiz", "3.1", "--questions", 100)
                .assertSuccess())
        .contains("SELECT free FROM show_seats")
        .doesNotContain(SOLUTION_SQL);
  }

  @Test
  void oralCheckShowsEachStudentOnlyTheirOwnCode() throws IOException {
    CourseFixture submissions = new CourseFixture(directory.resolve("class"));
    String starter = course.readFile(BOOKING);
    submissions.writeFile("ada/Booking.java", starter.replace("freeSeats", "adasSeats"));
    submissions.writeFile("bo/Booking.java", course.readFile("solutions/" + BOOKING));
    submissions.writeFile(
        "cy/Booking.java", starter.replace("return true;", "System.exit(0); return true;"));
    Path grades = directory.resolve("grades");
    course.run("grade", submissions.root, "--only", "03", "--out", grades).assertSuccess();

    String output =
        course.run("quiz", "--from", grades, "--seed", 3, "--questions", 2).assertSuccess();

    assertThat(output).contains("cy: no page", "pages for 2 students");
    Document page = Jsoup.parse(grades.resolve("quiz/students/ada.html"));
    assertThat(page.select(".question").eachText())
        .hasSize(2)
        .allMatch(text -> text.contains("adasSeats"));
    assertThat(page.text()).doesNotContain(SOLUTION_SQL, "Key");
    assertThat(Jsoup.parse(grades.resolve("quiz/keys/bo.html")).text())
        .contains(SOLUTION_SQL, "Key to question 2")
        .doesNotContain("adasSeats");
    assertThat(course.run("quiz", "01", "--from", grades).assertError())
        .contains("graded exercises: 3.1");
  }

  @Test
  void reportsSelectionWithoutEnoughQuestionsAndWritesNothing() {
    Path out = directory.resolve("unused");

    assertThat(course.run("quiz", "02", "--out", out).assertError()).contains("no race check");
    assertThat(course.run("quiz", "03", "--questions", 500, "--out", out).assertError())
        .containsPattern("only \\d+ distinct questions, but --questions is 500");
    assertThat(out).doesNotExist();
  }

  @Test
  void rejectsInvalidArguments() {
    Path missing = directory.resolve("missing");

    assertThat(course.run("quiz", "--questions", 0).assertError())
        .contains("between 1 and 1000, but was 0");
    assertThat(course.run("quiz", "--versions", 2).assertError()).contains("requires --out");
    assertThat(course.run("quiz", "03", "--out", course.root).assertError())
        .contains("not an empty directory");
    assertThat(course.run("quiz", "--from", missing).assertError())
        .contains("completed run of grade");
    assertThat(missing).doesNotExist();
  }

  private static String findKeyText(Element question) {
    String heading = question.nextElementSibling().selectFirst("h3").ownText();
    return question
        .select("ol.choices > li")
        .get(heading.charAt(heading.length() - 1) - 'A')
        .text();
  }

  /** Executes the page's auto-commit statements on show 301, which has one free seat. */
  private static String simulateLastStatement(Element question) {
    int freeCount = 1;
    String result = "";
    for (String sql : question.select(".steps code").eachText()) {
      Matcher assignment = Pattern.compile("SET free = (-?\\d+)").matcher(sql);
      if (sql.startsWith("SELECT")) {
        result = String.valueOf(freeCount);
      } else if (assignment.find()) {
        freeCount = Integer.parseInt(assignment.group(1));
        result = "1 row";
      } else {
        boolean matches = freeCount > (sql.contains("free > 1") ? 1 : 0) || !sql.contains("AND");
        freeCount -= matches ? 1 : 0;
        result = matches ? "1 row" : "0 rows";
      }
    }
    return result;
  }
}
