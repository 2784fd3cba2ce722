package lockstep.grader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.overrides.OverrideTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncompleteSearchTest {
  /** Lowers the schedule limit to 1 for a Label that returns "yes" for "limit". */
  private static final String HIDDEN_TEST =
      """
      package course.shop;
      @lockstep.checks.Exercise
      class LabelHiddenTest {
        @lockstep.checks.Check(step = 1, name = "concurrent sales")
        void sellConcurrently(lockstep.race.Race race) {
          if (new Label().text("limit").equals("yes")) { race.budget(1, 200); }
          var sql = new org.apache.commons.dbutils.QueryRunner(race.dataSource());
          for (String actor : java.util.List.of("A", "B")) {
            race.actor(actor, () -> {
              sql.update("UPDATE till SET cash = cash + 1");
              sql.update("UPDATE till SET cash = cash + 2");
            });
          }
          race.check(db -> org.assertj.core.api.Assertions
              .assertThat(db.value(Integer.class, "SELECT cash FROM till")).isEqualTo(106));
        }
      }
      """;

  @TempDir private Path tempDirectory;

  @Test
  void incompleteSearchNeedsReviewUnlessStepFailsOrExerciseIsOverridden()
      throws IOException, InterruptedException {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(tempDirectory);
    shop.writeHiddenTest(HIDDEN_TEST);
    Path input = tempDirectory.resolve("class");
    Path outputDirectory = tempDirectory.resolve("out");
    String label =
        shop.readSolution("Label").replace("return", "return name.equals(\"limit\") ? \"yes\" :");
    ShopCourseFixture.writeFile(input.resolve("undecided/Label.java"), label);
    ShopCourseFixture.writeFile(
        input.resolve("undecided/Prices.java"), shop.readSolution("Prices"));
    ShopCourseFixture.writeFile(
        input.resolve("wrong/Label.java"), label.replace("toUpperCase", "toLowerCase"));
    GradingRequest request = shop.createRequest(input, outputDirectory, "1.1,1.3");

    GradingSummary summary = shop.gradeClass(request);

    assertThat(summary.grades().grades())
        .extracting(StudentGrade::formatResult)
        .containsExactly("needs-review", "0");
    assertThat(summary.grades().grades().getFirst().cause())
        .contains("check 'concurrent sales' in exercise 1.3 is incomplete", "schedule");

    ShopCourseFixture.writeFile(
        outputDirectory.resolve("overrides.csv"),
        OverrideTable.EMPTY_FILE_CONTENT + "undecided,1.3,1,read the code\n");
    GradingSummary regrade = shop.gradeClass(request);

    assertThat(regrade.executedCount()).isZero();
    assertThat(regrade.grades().grades())
        .extracting(StudentGrade::formatResult)
        .containsExactly("6", "0");
    assertThat(outputDirectory.resolve("feedback/undecided.html"))
        .content(UTF_8)
        .contains("<span class=\"tag\">incomplete</span>");
  }
}
