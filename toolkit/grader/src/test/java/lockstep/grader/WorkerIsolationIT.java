package lockstep.grader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.ExecutionMode;
import lockstep.grader.execution.SubmissionGrader;
import lockstep.grader.model.StudentGrade;
import lockstep.runner.process.WorkerJvmConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requires bubblewrap. */
class WorkerIsolationIT {
  @TempDir private Path tempDirectory;
  private ShopCourseFixture shop;
  private Path input;

  @BeforeEach
  void copyCourse() throws IOException {
    shop = ShopCourseFixture.copyInto(tempDirectory);
    input = tempDirectory.resolve("class");
    ShopCourseFixture.writeFile(input.resolve("ada/Label.java"), shop.readSolution("Label"));
  }

  @Test
  void sandboxHidesSolutionsOtherSubmissionsAndNetwork() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      shop.addHiddenCheck(
          """
          assertThat(new java.io.File("%s")).doesNotExist();
          assertThat(new java.io.File("%s")).doesNotExist();
          assertThat(new java.io.File("/note").mkdir()).isFalse();
          assertThat(System.getenv()).doesNotContainKeys("HOME", "PATH");
          assertThatIOException().isThrownBy(() -> new java.net.Socket("127.0.0.1", %d));
          """
              .formatted(shop.root().resolve("solutions"), input, server.getLocalPort()));

      GradingSummary summary = gradeSelection("1.3");

      assertThat(summary.sandboxed()).isTrue();
      assertThat(summary.grades().grades().getFirst().formatResult()).isEqualTo("1");
    }
    try (SubmissionGrader unsandboxedGrader =
        new SubmissionGrader(
            new Assignment(shop.loadCourse(), shop.loadCourse().selectExercises("1.3")),
            WorkerJvmConfig.forCourse(shop.root()))) {
      assertThatThrownBy(() -> unsandboxedGrader.requireSolutionsToPass(ExecutionMode.SHARED))
          .hasMessageContaining("the probe");
    }
  }

  @Test
  void parallelTimeoutIsRetriedSeriallyAndEarnsPoints() throws Exception {
    shop.addHiddenCheck(
        """
        var threads = java.lang.management.ManagementFactory.getThreadMXBean();
        while (new Label().text("slow").equals("yes") && threads.getCurrentThreadCpuTime() < 4e9) {}
        """);
    ShopCourseFixture.writeFile(
        input.resolve("slow/Label.java"),
        shop.readSolution("Label").replace("return", "return name.equals(\"slow\") ? \"yes\" :"));
    List<Integer> retryCounts = new ArrayList<>();

    GradingSummary summary =
        GradingRun.gradeClass(
            shop.loadCourse(),
            shop.createRequest(input, tempDirectory.resolve("out"), "1.3"),
            (completedCount, retryCount, totalCount) -> retryCounts.add(retryCount));

    assertThat(retryCounts).containsExactly(0, 0, 1, 0);
    assertThat(summary.grades().grades())
        .extracting(StudentGrade::formatResult)
        .containsExactly("1", "1");
  }

  @Test
  void blockedThreadFailsItsStepButNotDependentExercise() throws Exception {
    String blockingCode =
        "new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); return item";
    ShopCourseFixture.writeFile(
        input.resolve("ada/Prices.java"),
        shop.readSolution("Prices").replace("return item", blockingCode));
    ShopCourseFixture.writeFile(input.resolve("ada/Till.java"), shop.readSolution("Till"));

    StudentGrade grade = gradeSelection("1").grades().grades().getFirst();

    assertThat(grade.exercisePoints().values())
        .extracting(Number::intValue)
        .containsExactly(3, 4, 1);
    assertThat(tempDirectory.resolve("out/feedback/ada.html"))
        .content(UTF_8)
        .contains("blocked indefinitely", "Prices.java:5", "prerequisite exercise timed out");
  }

  @Test
  void workerCrashGivesErrorStatusInsteadOfZeroPoints() throws Exception {
    shop.addHiddenCheck(
        "if (new Label().text(\"crash\").equals(\"yes\")) { Runtime.getRuntime().halt(137); }");
    ShopCourseFixture.writeFile(
        input.resolve("crashing/Label.java"),
        shop.readSolution("Label").replace("return", "return name.equals(\"crash\") ? \"yes\" :"));

    assertThat(gradeSelection("1.3").grades().grades())
        .extracting(StudentGrade::formatResult)
        .containsExactly("1", "error");
  }

  @Test
  void databaseRejectsFileAccessAndFunctionDefinitions() throws Exception {
    List<String> statements =
        List.of(
            "SELECT FILE_WRITE('x', '" + tempDirectory.resolve("written") + "')",
            "CREATE ALIAS ROOT FOR 'java.lang.Math.sqrt'");
    for (int i = 0; i < statements.size(); i++) {
      ShopCourseFixture.writeFile(
          input.resolve("sql" + i + "/Till.java"),
          shop.readSolution("Till")
              .replace("int total", "sql.execute(\"" + statements.get(i) + "\"); int total"));
    }

    gradeSelection("1.2,1.3");

    for (int i = 0; i < statements.size(); i++) {
      assertThat(tempDirectory.resolve("out/feedback/sql" + i + ".html"))
          .content(UTF_8)
          .contains("Admin rights are required");
    }
  }

  private GradingSummary gradeSelection(String selection) throws IOException, InterruptedException {
    return shop.gradeClass(shop.createRequest(input, tempDirectory.resolve("out"), selection));
  }
}
