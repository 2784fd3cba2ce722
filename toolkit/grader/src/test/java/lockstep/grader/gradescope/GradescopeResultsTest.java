package lockstep.grader.gradescope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import lockstep.grader.model.CheckRecord;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.ExerciseRun;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.SubmissionResult;
import lockstep.runner.CheckResult.Outcome;
import org.junit.jupiter.api.Test;

class GradescopeResultsTest {
  @Test
  void reviewOfEditedGivenFilesShowsTheStudentNoPoints() {
    ExerciseRun run =
        new ExerciseRun(
            "cannot find symbol sum()",
            "",
            List.of(),
            List.of(
                new CheckRecord("total", 1, false, Outcome.NOT_RUN, "", null, null, "", "", null)));
    ExerciseGrade grade =
        new ExerciseGrade("1.2", "Till", 7351, 9000, List.of(), false, "", List.of(), run, null);
    SubmissionResult result =
        new SubmissionResult(GradingStatus.GRADED, "", List.of(), List.of(), List.of(grade))
            .withReviewReason("The code may depend on the edits to Item.java.");

    JsonNode document = new ObjectMapper().valueToTree(GradescopeResults.of(result));

    assertThat(document.get("output").asText())
        .contains("NOT MARKED", "given code", "cannot find symbol sum()")
        .doesNotContain("7351");
    assertThat(document.get("tests"))
        .filteredOn(test -> test.toString().contains("7351"))
        .extracting(test -> test.get("visibility").asText())
        .containsExactly("hidden");
  }

  @Test
  void incompleteSearchNeedsManualGradingAndHiddenCheckStaysHidden() {
    List<CheckRecord> checks =
        List.of(
            new CheckRecord(
                "public race",
                1,
                false,
                Outcome.INCOMPLETE,
                "public limit",
                null,
                null,
                "",
                "",
                null),
            new CheckRecord(
                "secret race",
                1,
                true,
                Outcome.INCOMPLETE,
                "",
                null,
                null,
                "",
                "secret limit",
                null));
    ExerciseRun run = new ExerciseRun("", "", List.of(), checks);
    ExerciseGrade grade =
        new ExerciseGrade("1.2", "Till", 0, 4, List.of(), false, "", List.of(), run, null);
    SubmissionResult result =
        new SubmissionResult(
            GradingStatus.NEEDS_REVIEW,
            "secret race: secret limit",
            List.of(),
            List.of(),
            List.of(grade));

    JsonNode document = new ObjectMapper().valueToTree(GradescopeResults.of(result));

    assertThat(document.get("output").asText())
        .contains("NOT MARKED", "needs manual grading", "public race", "public limit")
        .doesNotContain("secret");
    assertThat(document.get("tests"))
        .filteredOn(test -> test.toString().contains("secret"))
        .extracting(test -> test.get("visibility").asText())
        .containsExactly("hidden");
  }
}
