package lockstep.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.stage.reload.SourceSelection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All tests share one server, so they also verify that no failure terminates it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LectureServerTest {
  private static final String UPDATE = "sql.update(";

  @TempDir static Path courseDirectory;
  private static LectureServerFixture server;
  private static LectureHttpClient client;

  @BeforeAll
  static void startServer() throws Exception {
    LectureServerFixture.copyDirectory(LectureServerFixture.FIXTURE_COURSE, courseDirectory);
    server =
        new LectureServerFixture(
            courseDirectory, course -> SourceSelection.ofWorkingTree(course.getModule("1")));
    client = new LectureHttpClient(server.getBaseUri());
  }

  @AfterAll
  static void stopServer() throws Exception {
    server.close();
  }

  @BeforeEach
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void resetCodeAndData() throws Exception {
    deployStarterWithStatement("");
    client.sendPost("/stage/reset");
  }

  @Test
  void logsSqlPerUserAndHighlightsChangedCell() throws Exception {
    client.sendPost("/as/bob/append?text=%3Cscript%3E");

    Document sql = client.getDocument("/stage/sql");
    assertThat(sql.select(".bob.statement").eachText())
        .containsExactly(
            "SELECT body FROM note WHERE id = 201 'milk'",
            "UPDATE note SET body = 'milk<script>' WHERE id = 201 1 row, committed");
    assertThat(sql.select(".alice, script")).isEmpty();
    Document tables = client.getDocument("/stage/tables");
    assertThat(tables.select("del, ins").eachText()).containsExactly("milk", "milk<script>");
  }

  @Test
  void requestsUseTheBuildsLoaderAndReloadClosesThePreviousVersion() throws Exception {
    int closedCount = Integer.getInteger("notes.closedCount", 0);

    deployStarterWithStatement("");

    assertThat(Integer.getInteger("notes.closedCount")).isEqualTo(closedCount + 1);
    assertThat(client.getDocument("/as/alice/loader").text())
        .contains("install: true, request: true");
  }

  @Test
  void saveReloadsCodeAndRerunsChecksButKeepsData() throws Exception {
    client.waitUntil("/stage/status", status -> status.text().contains("✗ 1.1: 0 of 1"));
    client.sendPost("/as/alice/append?text=1");

    server.saveSolution("1.1");
    client.waitUntil("/stage/status", status -> status.text().contains("✓ 1.1: 1 of 1"));
    client.sendPost("/as/alice/append?text=2");

    assertThat(client.getDocument("/stage/sql").text()).contains("CONCAT(body, '2')");
    assertThat(client.getDocument("/stage/tables").select("ins").text()).isEqualTo("milk12");
    assertThat(client.getDocument("/stage/scheduler?findFailure").text())
        .contains("No failing schedule");
  }

  @Test
  void failedRaceCheckShowsMessageTimelineAndReplayTokenSeparately() throws Exception {
    Document checks =
        client.waitUntil(
            "/stage/checks", fragment -> fragment.selectFirst("div:not(.stale) > details") != null);

    assertThat(checks.select(".failure-message").text())
        .contains("An addition is gone.")
        .doesNotContain("SELECT");
    assertThat(checks.select(".race-timeline").text()).contains("Ada", "Ben", "SELECT body");
    assertThat(checks.select(".replay-token").text()).startsWith("bothAppend:");
  }

  @Test
  void showsCompileErrorAndKeepsPreviousVersionDeployed() throws Exception {
    server.saveModifiedStarter("1.1", UPDATE, "oops " + UPDATE);

    assertThat(client.waitUntil("/stage/reload-error", Document::hasText).text())
        .contains("NoteGateway.java:10");
    assertThat(client.sendPost("/as/alice/append?text=x").statusCode()).isEqualTo(303);
  }

  @Test
  void stopsInfiniteLoopAndReleasesItsLocks() throws Exception {
    deployStarterWithStatement(
        """
        if (text.equals("loop")) { var held = sql.getDataSource().getConnection(); \
        held.setAutoCommit(false); sql.update(held, "DELETE FROM note"); \
        while (true) { try { while (true) {} } catch (Throwable swallowed) {} } }\
        """);

    assertThat(client.sendPost("/as/alice/append?text=loop").body())
        .contains("NoteGateway.java:10", "infinite loop");
    assertThat(client.sendPost("/as/bob/append?text=x").statusCode()).isEqualTo(303);
    assertThat(client.getDocument("/stage/tables").select("ins").text()).isEqualTo("milkx");
  }

  @Test
  void doesNotDeployCodeThatCallsSystemExit() throws Exception {
    server.saveModifiedStarter("1.1", UPDATE, "System.exit(1); " + UPDATE);

    assertThat(client.waitUntil("/stage/reload-error", Document::hasText).text())
        .contains("System.exit");
    assertThat(client.sendPost("/as/alice/append?text=x").statusCode()).isEqualTo(303);
  }

  @Test
  void resetRestoresSampleRowsAndClock() throws Exception {
    client.sendPost("/as/alice/append?text=x");
    client.sendPost("/stage/clock?millis=300000");
    assertThat(client.getDocument("/as/lecturer/time").text()).contains("T09:05:00Z");

    client.sendPost("/stage/reset");

    assertThat(client.getDocument("/stage/tables").select("tbody tr").eachText())
        .containsExactly("201 milk", "202 tea");
    assertThat(client.getDocument("/as/lecturer/time").text()).contains("T09:00:00Z");
    assertThat(client.getDocument("/stage/sql").select("li")).isEmpty();
  }

  @Test
  void stepperReachesPassingAndFailingOutcomes() throws Exception {
    Document stepper = client.getDocument("/stage/scheduler");
    assertThat(stepper.select("#actor-1").text()).contains("Ben", "SELECT body");

    assertThat(
            pressButtons(stepper, "#actor-0", "#actor-1", "#actor-1", "#actor-0")
                .select(".banner.failed")
                .text())
        .contains("An addition is gone.");
    assertThat(
            pressButtons(
                    stepper, "#actor-0", "#actor-1", "#back", "#actor-0", "#actor-1", "#actor-1")
                .select(".banner.passed"))
        .hasSize(1);
  }

  @Test
  void failingScheduleCanBeRewoundAndReplayed() throws Exception {
    Document failingSchedule =
        pressButtons(client.getDocument("/stage/scheduler"), "#failing-schedule");

    assertThat(failingSchedule.select(".banner.failed")).hasSize(1);
    assertThat(failingSchedule.select("[popover] pre").text()).startsWith("sequenceDiagram");
    assertThat(
            pressButtons(failingSchedule, "#restart", "#forward", "#forward")
                .select(".step code")
                .eachText())
        .isEqualTo(failingSchedule.select(".step code").eachText().subList(0, 2));
  }

  @ParameterizedTest
  @CsvSource({"AAAB, 4, false, AABB", "AB, 1000000, true, ABAB", "ABABAB, 6, true, ABAB"})
  void keepsScheduleOfOtherCodeAndPlaysItToVerdict(
      String schedule, int stepCount, boolean isComplete, String expectedSchedule)
      throws Exception {
    Document stepper =
        client.getDocument(
            "/stage/scheduler?race=1.1/bothAppend&schedule=%s&stepCount=%s&complete=%s"
                .formatted(schedule, stepCount, isComplete));

    assertThat(stepper.select("#adapted").text()).endsWith("so it ran " + expectedSchedule + ".");
    assertThat(stepper.select(".banner.passed, .banner.failed")).hasSize(1);
    Document replayed =
        pressButtons(stepper, "#restart", "#forward", "#forward", "#forward", "#forward");
    assertThat(replayed.select(".steps, .banner").text())
        .isEqualTo(stepper.select(".steps, .banner").text());
    assertThat(replayed.select("[name=schedule]").val()).isEqualTo(schedule);
  }

  @Test
  void startOverNamesInjectedFailureAndOnlyForwardReplaysIt() throws Exception {
    Document start = pressButtons(findFailingSchedule("injectedFailure"), "#restart");

    assertThat(start.select("#faults").text()).contains("injects a JDBC failure");
    assertThat(pressButtons(start, "#forward").select(".step.fault, .banner.failed")).hasSize(2);
    for (Document withoutFailure :
        List.of(
            pressButtons(start, "#actor-0"), pressButtons(start, "#remove-faults", "#forward"))) {
      assertThat(withoutFailure.select("#faults, .step.fault")).isEmpty();
      assertThat(withoutFailure.select(".banner.passed")).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "invalidSetUp, could not start",
    "invalidSetUp&findFailure, could not start",
    "noSteps&findFailure, nothing to schedule"
  })
  void verdictWithoutScheduleIsNotShownAsSchedule(String query, String expectedText)
      throws Exception {
    Document stepper = client.getDocument("/stage/scheduler?race=1.1/" + query);

    assertThat(stepper.select(".banner").eachText())
        .singleElement()
        .asString()
        .contains(expectedText);
    assertThat(stepper.text()).doesNotContain("schedule fails", "Choose the first actor");
  }

  @Test
  void showsJavaAccessesWithSourceLinesAndReplaysTheirStops() throws Exception {
    Document stepper = findFailingSchedule("sharedCounter");

    assertThat(stepper.select(".step.note").text())
        .containsPattern("reads \\S*value NoteGatewayTest.java:\\d+");
    assertThat(pressButtons(stepper, "#back", "#forward").select(".banner.failed")).hasSize(1);
    assertThat(stepper.select("#adapted, #faults")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"seed.sql", "schema.sql"})
  void sqlErrorNamesFileAndLine(String fileName) throws Exception {
    Path file =
        courseDirectory.resolve("module-01-notes/src/main/resources/course/notes/" + fileName);
    String original = Files.readString(file);
    try {
      Files.writeString(
          file,
          original + "-- a comment; with 'quotes\r\n/* two\nlines */\n\nDELETE FROM\nmissing;");
      deployStarterWithStatement("");
      client.sendPost("/stage/reset");

      assertThat(client.getDocument("/stage/reload-error").text())
          .contains(fileName + ":6: ", "MISSING");
    } finally {
      Files.writeString(file, original);
    }
  }

  @Test
  void hidesFailingScheduleWhenItIsTheSolution(@TempDir Path otherCourseDirectory)
      throws Exception {
    LectureServerFixture.copyDirectory(courseDirectory, otherCourseDirectory);
    Path manifest =
        otherCourseDirectory.resolve("module-01-notes").resolve(CourseLayout.MANIFEST_FILE);
    Files.writeString(
        manifest, Files.readString(manifest).replace("needs = []", "answer_is_a_schedule = true"));

    try (LectureServerFixture otherServer =
        new LectureServerFixture(
            otherCourseDirectory, course -> SourceSelection.ofWorkingTree(course.getModule("1")))) {
      Document stepper =
          new LectureHttpClient(otherServer.getBaseUri())
              .getDocument("/stage/scheduler?findFailure");

      assertThat(stepper.select("#actor-0")).hasSize(1);
      assertThat(stepper.select("#failing-schedule, .step")).isEmpty();
    }
  }

  @Test
  void incompleteSearchShowsItsMessageAndNoSchedule(@TempDir Path otherCourseDirectory)
      throws Exception {
    LectureServerFixture.copyDirectory(courseDirectory, otherCourseDirectory);
    Path testFile =
        otherCourseDirectory.resolve(
            "module-01-notes/src/test/java/course/notes/NoteGatewayTest.java");
    Files.writeString(
        testFile,
        Files.readString(testFile).replace("race.setUp(", "race.budget(1, 200); race.setUp("));
    try (LectureServerFixture otherServer =
        new LectureServerFixture(
            otherCourseDirectory, course -> SourceSelection.ofSolutions(course.getModule("1")))) {
      Document stepper =
          new LectureHttpClient(otherServer.getBaseUri())
              .getDocument("/stage/scheduler?findFailure");

      assertThat(stepper.select(".banner.info").text())
          .contains("incomplete")
          .doesNotContain("the check passes");
      assertThat(stepper.select(".step, .banner.passed, .banner.failed")).isEmpty();
    }
  }

  @Test
  void anomalyCellLinksToItsTimeline() throws Exception {
    Document table = client.getDocument("/stage/anomalies");
    assertThat(table.select("#P4-READ_COMMITTED, #P4-SERIALIZABLE").eachText())
        .containsExactly("✗ occurs", "✓ safe");

    assertThat(pressButtons(table, "#P4-SERIALIZABLE").select(".steps").text())
        .contains("rolled back");
    assertThat(pressButtons(table, "#P4-SERIALIZABLE").select(".banner").text())
        .contains("detected the conflict");
    assertThat(pressButtons(table, "#OFFLINE-SERIALIZABLE").select(".timeline").text())
        .contains("is an exercise")
        .doesNotContain("SELECT", "UPDATE");
  }

  @Test
  void rejectsCrossOriginReset() throws Exception {
    client.sendPost("/as/alice/append?text=x");

    assertThat(client.sendPost("/stage/reset", "Origin", "http://course.example").statusCode())
        .isEqualTo(403);
    assertThat(client.getDocument("/stage/tables").text()).contains("milkx");
  }

  @Test
  void errorNamesPortInUse() {
    Course course = Course.load(courseDirectory);
    int port = server.getBaseUri().getPort();

    assertThatExceptionOfType(LockstepException.class)
        .isThrownBy(
            () ->
                LectureServer.start(
                    course,
                    SourceSelection.ofSolutions(course.getModule("1")),
                    port,
                    DatabaseEngine.H2))
        .withMessageStartingWith("Port " + port + " is in use");
  }

  private static void deployStarterWithStatement(String statement) throws Exception {
    String previousVersion = getVersion(client.getDocument("/stage/status"));
    // The unique comment triggers a reload even if the code is unchanged.
    server.saveModifiedStarter(
        "1.1", UPDATE, statement + "/* " + UUID.randomUUID() + " */" + UPDATE);
    client.waitUntil("/stage/status", status -> !getVersion(status).equals(previousVersion));
  }

  private static Document findFailingSchedule(String scenarioId) throws Exception {
    return client.getDocument("/stage/scheduler?findFailure&race=1.1/" + scenarioId);
  }

  private static String getVersion(Document status) {
    return status.select(".code").attr("data-version");
  }

  private static Document pressButtons(Document stepper, String... buttons) throws Exception {
    Document current = stepper;
    for (String button : buttons) {
      current = client.getDocument(current.expectFirst(button + ":not([disabled])").attr("hx-get"));
    }
    return current;
  }
}
