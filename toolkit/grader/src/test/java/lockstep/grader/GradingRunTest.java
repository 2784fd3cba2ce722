package lockstep.grader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lockstep.grader.gradebook.Gradebook;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionResult;
import lockstep.io.LockstepException;
import lockstep.io.Sha256;
import lockstep.io.VersionedJson;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Grades one small class once. Each test starts from a copy of that run's directories. */
class GradingRunTest {
  private static final String TOTAL_STATEMENT = "return item.price() * item.count();";
  private static final String INITIAL_GRADES_CSV =
      """
      id,name,status,points,max_points,1.1,1.2,1.3
      '=cmd,,graded,0,10,0,0,0
      ada,,graded,10,10,5,4,1
      broken,,graded,5,10,0,4,1
      empty,,not-submitted,,10,,,
      fitted,,graded,7,10,3,4,0
      racy,,graded,2,10,2,0,0
      twice,,needs-review,,10,,,
      """;

  @TempDir private static Path initialRunDirectory;

  @TempDir private Path tempDirectory;
  private ShopCourseFixture shop;
  private Path input;
  private Path outputDirectory;

  @BeforeAll
  static void gradeInitialRun() throws IOException, InterruptedException {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(initialRunDirectory);
    Path input = initialRunDirectory.resolve("class");
    for (String name : List.of("Prices", "Till", "Label")) {
      ShopCourseFixture.writeFile(input.resolve("ada/" + name + ".java"), shop.readSolution(name));
      ShopCourseFixture.writeFile(input.resolve("=cmd/" + name + ".java"), shop.readStarter(name));
      ShopCourseFixture.writeFile(
          input.resolve("broken/" + name + ".java"),
          shop.readSolution(name).replace(TOTAL_STATEMENT, "return oops;"));
    }
    String overfittedCode =
        "if (item.price() > 999) { System.out.println(item); throw new Error(\"saw \" + item); }"
            + TOTAL_STATEMENT;
    ShopCourseFixture.writeFile(
        input.resolve("fitted/Prices.java"),
        shop.readSolution("Prices").replace(TOTAL_STATEMENT, overfittedCode));
    ShopCourseFixture.writeFile(input.resolve("fitted/Till.java"), shop.readSolution("Till"));
    ShopCourseFixture.writeFile(
        input.resolve("fitted/Label.java"),
        shop.readSolution("Label").replace("name.toUpperCase()", "\"<script>\""));
    ShopCourseFixture.writeFile(
        input.resolve("racy/Prices.java"), shop.readSolution("Prices").replace(">=", ">"));
    ShopCourseFixture.writeFile(
        input.resolve("racy/Till.java"), shop.readStarter("Till") + "// mine");
    ShopCourseFixture.writeFile(
        input.resolve("racy/Label.java"),
        shop.readSolution("Label").replace("return", "System.exit(0); return"));
    ShopCourseFixture.writeFile(input.resolve("twice/Prices.java"), shop.readSolution("Prices"));
    ShopCourseFixture.writeFile(input.resolve("twice/old/Prices.java"), shop.readStarter("Prices"));
    Files.createDirectories(input.resolve("empty"));
    shop.gradeClass(shop.createRequest(input, initialRunDirectory.resolve("out"), "1"));
  }

  @BeforeEach
  void copyInitialRun() throws IOException {
    PathUtils.copyDirectory(initialRunDirectory, tempDirectory);
    shop = new ShopCourseFixture(tempDirectory.resolve("my course"));
    input = tempDirectory.resolve("class");
    outputDirectory = tempDirectory.resolve("out");
  }

  @Test
  void gradesSumPassedStepsAndPrerequisiteErrorsCountOnce() {
    assertThat(outputDirectory.resolve("marks.csv")).hasContent(INITIAL_GRADES_CSV);
  }

  @Test
  void feedbackShowsTimelinesAndAllowlistViolationsAsEscapedText() throws IOException {
    assertThat(readFeedback("racy"))
        .contains("SELECT cash FROM till", "user B", "Label.java:5", "System.exit");
    assertThat(readFeedback("fitted")).contains("&lt;script&gt;").doesNotContain("<script>");
    assertThat(readFeedback("broken")).contains("cannot find symbol", "builds on 1.1");
  }

  @Test
  void studentInReviewGetsPageWithReasonAndNoPoints() throws IOException {
    assertThat(readFeedback("twice"))
        .contains("no grade yet", "two different copies")
        .doesNotContain("of 10 points");
    assertThat(outputDirectory.resolve("feedback/empty.html")).doesNotExist();
  }

  @Test
  void feedbackShowsRunWithSolutionsThatEarnsNoMorePoints() throws Exception {
    ShopCourseFixture.writeFile(
        input.resolve("broken/Till.java"), shop.readStarter("Till") + "// mine");

    regradeClass();

    assertThat(readFeedback("broken"))
        .containsSubsequence(
            "id=\"e1.2\"",
            "cannot find symbol",
            "solutions to 1.1, your code earned no more points",
            "<li class=\"failed\">",
            "id=\"e1.3\"")
        .doesNotContain("SELECT cash");
    assertThat(outputDirectory.resolve("staff/broken.html"))
        .content(UTF_8)
        .containsSubsequence("With the solutions to 1.1", "class=\"timeline\"");
  }

  @Test
  void feedbackFollowsOverridesAndOnlyStaffPageHasReasons() throws Exception {
    ShopCourseFixture.writeFile(
        outputDirectory.resolve("overrides.csv"),
        "id,exercise,points,reason,comment\nada,1.1,0,copied,See <me>\ntwice,total,6,asked her,\n");

    regradeClass();

    assertThat(readFeedback("ada"))
        .containsSubsequence(
            "Points lost", "id=\"e1.1\"", "See &lt;me&gt;", "Full points", "id=\"e1.2\"")
        .doesNotContain("copied");
    assertThat(readFeedback("twice")).contains("graded your work manually", "<strong>6</strong>");
    assertThat(outputDirectory.resolve("staff/ada.html"))
        .content(UTF_8)
        .contains("1.1 set to 0", "Reason: copied");
  }

  @Test
  void staffPageShowsHiddenFailureAndHighlightsItsLine() {
    assertThat(outputDirectory.resolve("staff/fitted.html"))
        .content(UTF_8)
        .contains("saw Item[price=4321")
        .containsPattern("<li class=\"cited\"[^>]*>[^<]*item.price\\(\\) &gt; 999");
  }

  @Test
  void reportOpensWithReviewsMissingSubmissionsNearMissesAndFailedChecks() {
    assertThat(outputDirectory.resolve("report.html"))
        .content(UTF_8)
        .containsSubsequence(
            "Submissions to review",
            "staff/twice.html",
            "Missing submissions",
            "staff/empty.html",
            "Near misses",
            "staff/broken.html#e1.1",
            "does not compile",
            "Most-failed checks",
            "java -jar jplag.jar",
            "Students by points");
  }

  @Test
  void hiddenCheckDataAppearsInRecordButNotInFeedback() throws IOException {
    assertThat(readFeedback("fitted"))
        .contains("another item has another total")
        .doesNotContain("4321");
    assertThat(outputDirectory.resolve("records/fitted.json"))
        .content(UTF_8)
        .contains("saw Item[price=4321");
  }

  @Test
  void recordContainsHashesBothRunsAndSum() throws IOException {
    StudentRecord broken =
        VersionedJson.readIfExists(
                outputDirectory.resolve("records/broken.json"), StudentRecord.class)
            .orElseThrow();

    assertThat(broken.sum()).isEqualTo("0 + 4 + 1 = 5");
    assertThat(broken.result().files())
        .contains(
            new SubmissionResult.GradedFile(
                ShopCourseFixture.SOURCE_DIRECTORY + "Till.java",
                "broken/Till.java",
                Sha256.hash(Files.readAllBytes(input.resolve("broken/Till.java")))));
    assertThat(broken.result().exercises().get(1).studentRun().problem()).contains("oops");
    assertThat(broken.result().exercises().get(1).solutionRun().passedSteps()).containsExactly(1);
  }

  @Test
  void laterChecksRunAfterFailure() throws IOException, InterruptedException {
    ShopCourseFixture.writeFile(
        input.resolve("ada/Prices.java"),
        shop.readSolution("Prices").replace(TOTAL_STATEMENT, "return 0;"));

    shop.gradeClass(shop.createRequest(input, outputDirectory, "1"));

    StudentRecord ada =
        VersionedJson.readIfExists(outputDirectory.resolve("records/ada.json"), StudentRecord.class)
            .orElseThrow();
    assertThat(ada.result().exercises().getFirst().studentRun().getStepChecks(1))
        .extracting(check -> check.outcome().name())
        .containsExactly("FAILED", "FAILED");
  }

  @Test
  void reportAndJplagDirectoryIncludeSubmissions() {
    assertThat(outputDirectory.resolve("report.html"))
        .content(UTF_8)
        .contains(
            "two different copies", "title=\"2 passed, 1 failed\"", "median <strong>5</strong>");
    assertThat(
            outputDirectory.resolve("jplag/submissions/ada/module-01-shop/course.shop.Till.java"))
        .hasContent(shop.readSolution("Till"));
    assertThat(outputDirectory.resolve("jplag/starters/module-01-shop/course.shop.Till.java"))
        .hasContent(shop.readStarter("Till"));
  }

  @Test
  void regradeRunsOnlyChangedSubmissionsAndExplainsGradeChanges()
      throws IOException, InterruptedException {
    ShopCourseFixture.writeFile(
        input.resolve("broken/Prices.java"), shop.readSolution("Prices") + "// fixed");
    ShopCourseFixture.writeFile(
        outputDirectory.resolve("overrides.csv"),
        "ID;Exercise;Points;Reason\nracy;1,2;1,5;right idea\ntwice;total;6;asked her\n");

    GradingSummary summary = regradeClass();

    assertThat(summary.executedCount()).isEqualTo(1);
    assertThat(summary.gradeChanges().orElseThrow())
        .containsExactly(
            "broken: 5 -> 10 (1.1: 0 -> 5), because the submission changed",
            "racy: 2 -> 3.5 (1.2: 0 -> 1.5), because of an override, 1.2 set to 1.5: right idea",
            "twice: needs-review -> 6, because of an override, total set to 6: asked her");
    assertThat(readFeedback("racy")).contains("manually").doesNotContain("right idea");
    assertThat(regradeClass().gradeChanges().orElseThrow()).isEmpty();
  }

  @Test
  void feedbackLosesItsPointsWhenSubmissionIsNoLongerGraded()
      throws IOException, InterruptedException {
    ShopCourseFixture.writeFile(input.resolve("ada/more.zip"), "not a zip");

    assertThat(regradeClass().gradeChanges().orElseThrow())
        .singleElement()
        .asString()
        .startsWith("ada: 10 -> needs-review")
        .contains("more.zip");
    assertThat(readFeedback("ada")).contains("no grade yet").doesNotContain("of 10 points");
    try (ZipFile zip = new ZipFile(outputDirectory.resolve("feedback.zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactly(
              "=cmd.html", "ada.html", "broken.html", "fitted.html", "racy.html", "twice.html");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"records/ada.json", "last-run.json"})
  void corruptStoredFileIsReportedAndNotOverwritten(String path) throws IOException {
    Path file = outputDirectory.resolve(path);
    String truncatedJson = Files.readString(file).substring(0, 40);
    ShopCourseFixture.writeFile(file, truncatedJson);

    assertThatThrownBy(this::regradeClass)
        .isInstanceOf(LockstepException.class)
        .hasMessageContaining(file + " is damaged");
    assertThat(file).hasContent(truncatedJson);
    assertThat(outputDirectory.resolve("marks.csv")).hasContent(INITIAL_GRADES_CSV);
  }

  @Test
  void recordStoresRaceFailureAsSeparateKeys() throws IOException {
    JsonNode check =
        VersionedJson.readTree(outputDirectory.resolve("records/racy.json"))
            .at("/work/exercises/1/alone/checks/0");

    assertThat(check.at("/timeline/actors").toString()).contains("user B");
    assertThat(check.at("/timeline/events").findValuesAsText("text"))
        .contains("SELECT cash FROM till");
    assertThat(check.at("/timeline/events/0").fieldNames())
        .toIterable()
        .containsExactly("actor", "number", "kind", "text", "outcome", "source");
    assertThat(check.get("message").asText()).isNotBlank().doesNotContain("SELECT cash FROM till");
    assertThat(readFeedback("racy"))
        .contains("<code>" + check.get("replayToken").asText() + "</code>");
  }

  @Test
  void changedPointsAreAppliedWithoutExecution() throws IOException, InterruptedException {
    ShopCourseFixture.writeFile(
        shop.root().resolve("solutions/module-01-shop/points.toml"), "\"1.3\" = [11]");

    GradingSummary summary = regradeClass();

    assertThat(summary.executedCount()).isZero();
    assertThat(summary.gradeChanges().orElseThrow())
        .contains("ada: 10 -> 20 (1.3: 1 -> 11), because the course's checks or points changed");
  }

  @Test
  void interruptedRunChangesNoOutputAndIsResumed() throws IOException, InterruptedException {
    ShopCourseFixture.writeFile(input.resolve("ada/Label.java"), shop.readStarter("Label"));
    GradingProgressListener interruptingListener =
        (completedCount, retryCount, totalCount) -> {
          if (completedCount == totalCount) {
            throw new IllegalStateException("interrupted");
          }
        };
    assertThatThrownBy(
            () ->
                GradingRun.gradeClass(
                    shop.loadCourse(),
                    shop.createRequest(input, outputDirectory, "1"),
                    interruptingListener))
        .hasMessage("interrupted");
    assertThat(outputDirectory.resolve("marks.csv")).hasContent(INITIAL_GRADES_CSV);

    assertThat(regradeClass().executedCount()).isZero();
    assertThat(outputDirectory.resolve("marks.csv")).content().contains("ada,,graded,9,10,5,4,0");
  }

  @Test
  void failingSolutionAbortsRunAndKeepsPreviousGrades() throws IOException {
    ShopCourseFixture.writeFile(
        shop.root().resolve("solutions/" + ShopCourseFixture.SOURCE_DIRECTORY + "Prices.java"),
        "class {");

    assertThatThrownBy(this::regradeClass)
        .hasMessageContaining("the solution to 1.1 does not pass");
    assertThat(outputDirectory.resolve("marks.csv")).hasContent(INITIAL_GRADES_CSV);
    assertThat(outputDirectory.resolve("records/ada.json"))
        .hasSameBinaryContentAs(initialRunDirectory.resolve("out/records/ada.json"));
  }

  @Test
  void gradebookSuppliesNamesAndAbsentStudents() throws IOException, InterruptedException {
    Path export = tempDirectory.resolve("export.csv");
    ShopCourseFixture.writeFile(
        export,
        "Name,Login,Lab\nAda Okafor,ada,\nRay Sy,racy,\nTess Wise,twice,3\nNo Show,gone,\n");

    GradingSummary summary =
        shop.gradeClass(
            shop.createRequest(input, outputDirectory, "1")
                .withGradebook(Gradebook.read(export, "lab", Optional.of(new BigDecimal(20)))));

    assertThat(outputDirectory.resolve("gradebook-filled.csv"))
        .hasContent(
            "Name,Login,Lab\n"
                + "Ada Okafor,ada,20.00\n"
                + "Ray Sy,racy,4.00\n"
                + "Tess Wise,twice,3\n"
                + "No Show,gone,\n");
    assertThat(outputDirectory.resolve("marks.csv"))
        .content()
        .contains("gone,No Show,not-submitted,,10,,,");
    assertThat(summary.notes())
        .contains("The grade of broken is not in the gradebook: no row has this id.");
    regradeClass();
    assertThat(outputDirectory.resolve("gradebook-filled.csv")).doesNotExist();
  }

  private GradingSummary regradeClass() throws IOException, InterruptedException {
    return shop.gradeClass(shop.createRequest(input, outputDirectory, "1"));
  }

  private String readFeedback(String id) throws IOException {
    return Files.readString(outputDirectory.resolve("feedback/" + id + ".html"));
  }
}
