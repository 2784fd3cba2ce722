package lockstep.grader.overrides;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.ShopCourseFixture;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.ExerciseRun;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.Lateness;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.model.SubmissionTiming;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The exercises are worth 5, 4 and 1 points. */
class GradeCalculatorTest {
  @TempDir private Path tempDirectory;
  private List<ExerciseDefinition> exercises;
  private LatePolicy policy = LatePolicy.NONE;
  private SubmissionTiming timing = SubmissionTiming.UNKNOWN;
  private Map<String, OverrideBaselines.Baseline> storedBaselines = Map.of();

  @BeforeEach
  void loadExercises() throws IOException {
    exercises = ShopCourseFixture.copyInto(tempDirectory).loadCourse().selectExercises("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ada,1.1,,a,1.5                   | 3.5 + 4 + 1 = 8.5
          ada,1.1,,a,5                     | 5 + 4 + 1 = 10
          ada,1.1,,a,-3                    | 0 + 4 + 1 = 5
          ada,1.1,4,a/ada,1.1,,b,-1        | 3 + 4 + 1 = 8
          ada,total,,a,-1/ada,total,,b,-2  | 2 + 4 + 1 = 7; total adjusted by -1; total adjusted by -2; result 4
          ada,total,,a,9                   | 2 + 4 + 1 = 7; total adjusted by +9; result 10
          ada,total,10,a/ada,,,b,,2        | 10, by an override; bonus of 2; result 12
          """)
  void adjustmentsStayInRangeAndBonusesDoNot(String rows, String expectedSum) throws IOException {
    StudentGrade grade = calculateGrade(List.of(1), rows);

    assertThat(StudentRecord.of(grade, 10, "", createResult(List.of(1))).sum())
        .isEqualTo(expectedSum);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          none     | 2026-10-11T10:00    | ''                | 10  | 1 day 10 hours 1 minute late
          10%/day  | 2026-10-09T23:59:59 | ''                | 10  |
          10%/day  | 2026-10-10T00:00    | ''                | 9   | 1 minute late, penalty of 1 point
          10%/day  | 2026-10-10T23:59    | ''                | 9   | 1 day late, penalty of 1 point
          10%/day  | 2026-10-11T00:00    | ''                | 8   | 1 day 1 minute late, penalty of 2 points
          10%/day  | 2026-11-08T23:59    | ada,,,a,,1        | 1   | 30 days late, penalty of 10 points
          25%      | 2026-10-12T23:59    | ''                | 7.5 | 3 days late, penalty of 2.5 points
          10%/day  | 2026-10-12T23:59    | ada,,,ill,,,2     | 9   | 3 days late, extension of 2 days, penalty of 1 point
          25%      | 2026-10-12T23:59    | ada,,,ill,,,3     | 10  | 3 days late, extension of 3 days
          10%/day  | 2026-10-12T23:59    | ada,,,wrong,,,,0  | 10  |
          10%/day  | 2026-10-10T23:59    | ada,total,6,a     | 5   | 1 day late, penalty of 1 point
          none     |                     | ''                | 10  | late
          20%      |                     | ''                | 8   | late, penalty of 2 points
          20%      |                     | ada,,,ill,,,2     | needs-review | late, extension of 2 days
          10%/day  |                     | ''                | needs-review | late
          10%/day  |                     | ada,,,seen,,,,1.5 | 8   | 1 day 12 hours late, penalty of 2 points
          """)
  void appliesLatePolicy(
      String penalty,
      String submittedAt,
      String rows,
      String expectedResult,
      String expectedLateness)
      throws IOException {
    policy = LatePolicy.NONE.withDue("2026-10-09 23:59").withPenalty(penalty);
    timing = new SubmissionTiming(submittedAt, submittedAt == null, null);

    StudentGrade grade = calculateGrade(List.of(1, 2), rows);

    assertThat(grade.formatResult()).isEqualTo(expectedResult);
    assertThat(Optional.ofNullable(grade.lateness()).map(Lateness::formatWithPenalty))
        .isEqualTo(Optional.ofNullable(expectedLateness));
  }

  @ParameterizedTest
  @ValueSource(strings = {"10", "101%", "-5%", "10%/week"})
  void rejectsInvalidPenalty(String penalty) {
    assertThatThrownBy(() -> LatePolicy.NONE.withPenalty(penalty))
        .hasMessageContainingAll("--late-penalty", penalty);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-10-09", "10/09/2026 23:59"})
  void rejectsAmbiguousDueDate(String due) {
    assertThatThrownBy(() -> LatePolicy.NONE.withDue(due)).hasMessageContainingAll("--due", due);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"ada,1.1,3,old|8", "ada,total,8,old|8", "ada,1.1,,old,-1|9"})
  void overrideOfEarlierSubmissionNeedsReviewUntilItsRowIsEdited(String row, String confirmedResult)
      throws IOException {
    calculateGrade(List.of(1), row);

    for (int run = 0; run < 2; run++) {
      assertThat(calculateGrade(List.of(1, 2), row).cause())
          .contains("was written when the checks gave");
    }
    assertThat(calculateGrade(List.of(1, 2), row.replace("old", "confirmed")).formatResult())
        .isEqualTo(confirmedResult);
  }

  @Test
  void overrideAboveTheNewResultStillApplies() throws IOException {
    calculateGrade(List.of(), "ada,1.1,4,why");

    assertThat(calculateGrade(List.of(1), "ada,1.1,4,why").formatResult()).isEqualTo("9");
  }

  private StudentGrade calculateGrade(List<Integer> passedStepsOfFirstExercise, String rows)
      throws IOException {
    OverrideTable table = new OverrideTable(exercises, Map.of("ada", ""), List.of());
    table.addFile(
        Files.writeString(
            tempDirectory.resolve("overrides.csv"),
            OverrideTable.EMPTY_FILE_CONTENT + rows.replace('/', '\n')));
    OverrideBaselines baselines = new OverrideBaselines(exercises, storedBaselines);
    storedBaselines = baselines.getBaselines();
    return new GradeCalculator(exercises, policy, baselines)
        .calculateGrade(
            "ada", "", createResult(passedStepsOfFirstExercise), timing, table.getOverrides("ada"));
  }

  private SubmissionResult createResult(List<Integer> passedStepsOfFirstExercise) {
    List<ExerciseGrade> grades = new ArrayList<>();
    for (ExerciseDefinition exercise : exercises) {
      List<Integer> passedSteps = grades.isEmpty() ? passedStepsOfFirstExercise : List.of(1);
      grades.add(
          ExerciseGrade.of(
              exercise, List.of(), "", new ExerciseRun("", "", passedSteps, List.of()), null));
    }
    return new SubmissionResult(GradingStatus.GRADED, "", List.of(), List.of(), grades);
  }
}
