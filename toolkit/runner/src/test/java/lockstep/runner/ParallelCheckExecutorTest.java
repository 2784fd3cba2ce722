package lockstep.runner;

import static lockstep.runner.CheckResult.Outcome.FAILED;
import static lockstep.runner.CheckResult.Outcome.NOT_RUN;
import static lockstep.runner.CheckResult.Outcome.PASSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.ModuleSources;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelCheckExecutorTest {
  private static final RunOptions STOP_ON_FAILURE = RunOptions.ALL.withStopOnFailure();
  private static final String TEST_TEMPLATE =
      """
      package course.shop;

      import static org.assertj.core.api.Assertions.assertThat;

      import lockstep.checks.*;
      import lockstep.race.Race;

      @Exercise
      class TillTest {
        static int callCount;

        @Check(step = 1, name = "0") void first() { count(0, 1); }
        @Check(step = 1, name = "1") void second(Race race) { sell(1, race); }
        @Check(step = 1, name = "2") void third() { count(2, 2); }
        @Check(step = 1, name = "3") void fourth(Race race) { sell(3, race); }
        @Check(step = 1, name = "4") void fifth() { count(4, 3); }

        static void count(int index, int expectedCount) {
          assertThat(++callCount).isEqualTo(expectedCount);
          assertThat(index).isLessThan(FAILING_INDEX);
        }

        static void sell(int index, Race race) {
          race.actor("user", () -> new Till().sell(race.dataSource(), new Item(7, 3)));
          race.check(db -> assertThat(index).isLessThan(FAILING_INDEX));
        }
      }
      """;

  private static Course course;
  private static ExerciseRunner runner;

  @BeforeAll
  static void startRunner(@TempDir Path directory) throws IOException {
    course = FixtureCourse.copyTo(directory);
    runner = ExerciseRunner.createForWatchMode(course);
  }

  @AfterAll
  static void closeRunner() {
    runner.close();
  }

  /** Every check from {@code failingIndex} on fails, and the others count their calls. */
  @ParameterizedTest
  @ValueSource(ints = {5, 0, 1, 2, 3, 4, 5})
  void resultsEqualThoseOfSequentialRun(int failingIndex) throws InterruptedException {
    List<CheckResult> results = runChecks(failingIndex).checks();

    assertThat(results).extracting(CheckResult::name).containsExactly("0", "1", "2", "3", "4");
    for (int index = 0; index < results.size(); index++) {
      assertThat(results.get(index).outcome())
          .as(results.get(index).message())
          .isEqualTo(index < failingIndex ? PASSED : index == failingIndex ? FAILED : NOT_RUN);
    }
  }

  @Test
  void runnerIsReusableAfterInterrupt() throws InterruptedException {
    assertThat(runChecks(5).isPassed()).isTrue();

    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> runChecks(5)).isInstanceOf(InterruptedException.class);

    assertThat(runChecks(5).isPassed()).isTrue();
  }

  private static ExerciseResult runChecks(int failingIndex) throws InterruptedException {
    ModuleSources sources =
        ModuleSources.readSolutions(course.getModule("1"))
            .withSource(
                "src/test/java/course/shop/TillTest.java",
                TEST_TEMPLATE.replace("FAILING_INDEX", String.valueOf(failingIndex)));
    return runner.runChecks(course.getExercise("1.2"), sources, STOP_ON_FAILURE);
  }
}
