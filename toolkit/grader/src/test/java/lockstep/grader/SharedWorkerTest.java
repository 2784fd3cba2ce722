package lockstep.grader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.ExecutionMode;
import lockstep.grader.execution.SerialRetryException;
import lockstep.grader.execution.SubmissionGrader;
import lockstep.grader.model.ExerciseGrade;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import lockstep.runner.process.WorkerJvmConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Grades exercise 1.3 with a hidden check that logs the id of its process. On request of a
 * submission, the check also damages its JVM, as code that bypasses the allowlist could.
 */
class SharedWorkerTest {
  private static ShopCourseFixture shop;
  private static Path processLog;
  private static SubmissionGrader grader;

  @BeforeAll
  static void createGrader(@TempDir Path directory) throws IOException {
    shop = ShopCourseFixture.copyInto(directory);
    processLog = Files.createFile(directory.resolve("processes.txt"));
    shop.addHiddenCheck(
        """
        java.nio.file.Files.writeString(
            java.nio.file.Path.of(java.net.URI.create("%s")),
            ProcessHandle.current().pid() + "\\n",
            java.nio.file.StandardOpenOption.APPEND);
        assertThat(System.getProperty("damaged")).isNull();
        String reply = new Label().text("hidden");
        if (reply.equals("damage")) {
          System.setProperty("damaged", "true");
        }
        assertThat(reply).isNotEqualTo("wrong");
        """
            .formatted(processLog.toUri()));
    Course course = shop.loadCourse();
    grader =
        new SubmissionGrader(
            new Assignment(course, course.selectExercises("1.3")),
            WorkerJvmConfig.forCourse(shop.root()));
  }

  @AfterAll
  static void closeGrader() {
    grader.close();
  }

  @Test
  void passesShareOneJvmAndEachFailureComesFromItsOwnJvm() throws Exception {
    String sharedId = findSharedProcessId();

    assertThat(gradeWith("return \"wrong\";", ExecutionMode.SHARED).points()).isZero();
    List<String> firstIds = Files.readAllLines(processLog);
    assertThat(gradeWith("return \"wrong\";", ExecutionMode.SHARED).points()).isZero();
    List<String> secondIds = Files.readAllLines(processLog);

    assertThat(firstIds).hasSize(2).startsWith(sharedId);
    assertThat(secondIds).hasSize(2).startsWith(sharedId);
    assertThat(List.of(sharedId, firstIds.getLast(), secondIds.getLast())).doesNotHaveDuplicates();
    assertThat(findSharedProcessId()).isEqualTo(sharedId);
  }

  @Test
  void damagedJvmCostsNoPointsAndIsReplaced() throws Exception {
    String sharedId = findSharedProcessId();
    gradeWith("return \"damage\";", ExecutionMode.SHARED);

    assertThatThrownBy(() -> gradeWith("", ExecutionMode.SHARED))
        .isInstanceOf(SerialRetryException.class);

    assertThat(gradeWith("", ExecutionMode.SERIAL).points()).isEqualTo(1);
    assertThat(Files.readAllLines(processLog)).hasSize(1).doesNotContain(sharedId);
    assertThat(findSharedProcessId()).isNotEqualTo(sharedId);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // The thread has a name of the toolkit's threads, and no frame of the submission.
        "var factory = Thread.ofPlatform().name(\"lockstep-web\").factory();"
            + "java.util.concurrent.Executors.newFixedThreadPool(1, factory).submit(() -> {});",
        "try { new Object() { void recurse() { recurse(); } }.recurse(); } catch (Error e) {}",
        "try { long[] tooLarge = new long[1 << 28]; } catch (Error e) {}"
      })
  void submissionThatMayAffectLaterOnesKeepsItsPointsAndEndsTheJvm(String statement)
      throws Exception {
    String sharedId = findSharedProcessId();

    assertThat(gradeWith(statement, ExecutionMode.SHARED).points()).isEqualTo(1);

    assertThat(findSharedProcessId()).isNotEqualTo(sharedId);
  }

  @Test
  void passedRaceIsOmittedButPassedPlainCheckRunsAgain() throws Exception {
    Course course = shop.loadCourse();
    ExerciseDefinition till = course.getExercise("1.2");
    ModuleSources starters = ModuleSources.readStarters(course.getModuleOf(till));
    ExerciseDefinition label = course.getExercise("1.3");
    try (ExerciseRunner runner = new ExerciseRunner(course)) {
      for (ExerciseDefinition exercise : List.of(till, label)) {
        CheckResult check =
            runner.runChecks(exercise, starters, RunOptions.ALL).checks().getFirst();
        RunOptions options = RunOptions.ALL.withPassedRaces(Set.of(check.name()));

        assertThat(check.isFailed()).isTrue();
        assertThat(runner.runChecks(exercise, starters, options).isPassed())
            .isEqualTo(exercise.equals(till));
      }
    }
  }

  /** Several checks of the course inject this error. */
  @Test
  void stackOverflowErrorWithoutOverflowKeepsTheJvm() throws Exception {
    String sharedId = findSharedProcessId();

    gradeWith("try { throw new StackOverflowError(); } catch (Error e) {}", ExecutionMode.SHARED);

    assertThat(findSharedProcessId()).isEqualTo(sharedId);
  }

  /** Grades a correct submission, which must need only one JVM. */
  private static String findSharedProcessId() throws Exception {
    assertThat(gradeWith("", ExecutionMode.SHARED).points()).isEqualTo(1);
    List<String> processIds = Files.readAllLines(processLog);
    assertThat(processIds).hasSize(1);
    return processIds.getFirst();
  }

  /** Grades the solution, changed to run {@code statement} when the hidden check calls it. */
  private static ExerciseGrade gradeWith(String statement, ExecutionMode mode) throws Exception {
    Files.writeString(processLog, "");
    String text =
        shop.readSolution("Label")
            .replace("return", "if (name.equals(\"hidden\")) { " + statement + " } return");
    var source =
        new PreparedSubmission.SubmittedSource(
            "module-01-shop", "src/main/java/course/shop/Label.java", "Label.java", "", text);
    return grader
        .gradeSubmission(
            new PreparedSubmission(List.of(source), List.of(), List.of()),
            List.of(),
            List.of(),
            mode)
        .exercises()
        .getFirst();
  }
}
