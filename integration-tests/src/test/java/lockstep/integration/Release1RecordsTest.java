package lockstep.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lockstep.course.Course;
import lockstep.grader.execution.Assignment;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.report.ReportRenderer;
import lockstep.io.VersionedJson;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the JSON files of a grading output directory written by release 1.0. */
class Release1RecordsTest {
  private static final Path OUTPUT = Release1Fixtures.DIRECTORY.resolve("grading-output");

  @Test
  void readsEveryValueOfTheLastRun() throws IOException {
    ClassGrades lastRun = assertRoundTrips("last-run.json", ClassGrades.class);

    assertThat(lastRun.grades())
        .extracting(StudentGrade::id, StudentGrade::status, StudentGrade::points)
        .containsExactly(
            tuple("48213", GradingStatus.GRADED, new BigDecimal("8.5")),
            tuple("48377", GradingStatus.NEEDS_REVIEW, null),
            tuple("48390", GradingStatus.GRADED, new BigDecimal("3")),
            tuple("48402", GradingStatus.GRADED, new BigDecimal("10")),
            tuple("48415", GradingStatus.NOT_SUBMITTED, null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"48213", "48377", "48390", "48402", "48415"})
  void readsEveryValueOfAStudentRecord(String studentId) throws IOException {
    StudentGrade grade = readRecord(studentId).grade();

    assertThat(grade.id()).isEqualTo(studentId);
    assertThat(VersionedJson.read(OUTPUT.resolve("last-run.json"), ClassGrades.class).grades())
        .contains(grade);
  }

  @Test
  void distinguishesTheStudentRunFromTheRunWithSolutions() throws IOException {
    ExerciseGrade exercise = readRecord("48390").result().exercises().getLast();

    assertThat(exercise.prerequisiteIds()).containsExactly("3.1");
    assertThat(exercise.studentRun().hasBuildError()).isTrue();
    assertThat(exercise.solutionRun().passedSteps()).isEqualTo(List.of(1, 2));
    assertThat(exercise.solutionRunCounts()).isTrue();
  }

  @Test
  void rendersTheTimelineOfAStoredRaceFailure() throws IOException {
    Course course = Course.load(CommandLineRunner.COURSE_ROOT);
    var renderer = new ReportRenderer(new Assignment(course, course.selectExercises("3.1,3.8")));

    String page =
        new String(renderer.renderFeedback(readRecord("48213"), Optional.empty(), ""), UTF_8);

    assertThat(Jsoup.parse(page).text())
        .contains(
            "DELETE FROM person WHERE id = 201",
            "Alice's save was accepted, and so was Bob's delete, which never saw it.",
            "saveAgainstDelete:BAABB");
  }

  private static StudentRecord readRecord(String studentId) throws IOException {
    return assertRoundTrips("records/" + studentId + ".json", StudentRecord.class);
  }

  /** Reads a file, and asserts that serializing the result reproduces every key and value. */
  private static <T> T assertRoundTrips(String path, Class<T> type) throws IOException {
    T document = VersionedJson.read(OUTPUT.resolve(path), type);
    ObjectMapper mapper = new ObjectMapper();
    assertThat(mapper.readTree(VersionedJson.toBytes(document)))
        .isEqualTo(mapper.readTree(OUTPUT.resolve(path).toFile()));
    return document;
  }
}
