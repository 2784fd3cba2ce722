package lockstep.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import lockstep.course.Course;
import lockstep.course.ModuleSources;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs code in exercise 1.1, and then checks the JVM that exercise 1.3 gets. */
class ExerciseIsolationTest {
  private static final String PRICES = "src/main/java/course/shop/Prices.java";
  private static final String LABEL_TEST = "src/test/java/course/shop/LabelTest.java";

  private static Course course;
  private static ModuleSources solutions;
  private static ExerciseRunner runner;

  @BeforeAll
  static void startRunner(@TempDir Path directory) throws IOException {
    course = FixtureCourse.copyTo(directory);
    solutions = ModuleSources.readSolutions(course.getModule("1"));
    runner = new ExerciseRunner(course);
  }

  @AfterAll
  static void closeRunner() {
    runner.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Without a pending task, the garbage collector could end a timer's thread.
        "new java.util.Timer().schedule(new java.util.TimerTask() { public void run() {} }, 1L << 40);",
        "java.util.concurrent.Executors.newFixedThreadPool(1).submit(() -> {});",
        "Thread.startVirtualThread(new java.util.concurrent.Semaphore(0)::acquireUninterruptibly);",
        "java.util.concurrent.ForkJoinPool.commonPool().execute(() -> { while (true) {} });",
        "new java.util.concurrent.CompletableFuture<>().orTimeout(1, java.util.concurrent.TimeUnit.DAYS);",
        "java.lang.ref.Cleaner.create().register(Object.class, () -> {});"
      })
  void leftoverThreadPassesItsExerciseAndReplacesWorker(String statement)
      throws InterruptedException {
    String workerId = readWorkerId();

    assertThat(runPricesWith(statement).isPassed()).isTrue();

    assertThat(readWorkerId()).isNotEqualTo(workerId);
  }

  @Test
  void stackOverflowReplacesWorker() throws InterruptedException {
    String workerId = readWorkerId();

    runPricesWith("total(item);");

    assertThat(readWorkerId()).isNotEqualTo(workerId);
  }

  @Test
  void retainedHeapReplacesWorker() throws InterruptedException {
    String workerId = readWorkerId();

    runLabelTestWith("System.getProperties().put(\"retained\", new byte[100 << 20]);");

    assertThat(readWorkerId()).isNotEqualTo(workerId);
  }

  @Test
  void workerIsReusedAfterRaceAndAfterGarbage() throws InterruptedException {
    String workerId = readWorkerId();

    runner.runChecks(course.getExercise("1.2"), solutions, RunOptions.ALL);
    runPricesWith("byte[] garbage = new byte[100 << 20];");

    assertThat(readWorkerId()).isEqualTo(workerId);
  }

  @Test
  void threadLimitAppliesToCheckThatReturnsImmediately() throws InterruptedException {
    ExerciseResult result = runPricesWith("for (int i = 0; i < 520; i++) new java.util.Timer();");

    assertThat(result.checks().getFirst().message()).contains("more than 500 threads");
  }

  @Test
  void logOutputBelongsToTheCheckThatWroteIt() throws InterruptedException {
    String statement = "java.util.logging.Logger.getGlobal().warning(\"%s\");";

    runPricesWith(statement.formatted("first"));

    assertThat(runLabelTestWith(statement.formatted("second")).output())
        .contains("second")
        .doesNotContain("first");
  }

  private static ExerciseResult runPricesWith(String statement) throws InterruptedException {
    ModuleSources sources = insertBefore(PRICES, "return item.price()", statement);
    return runner.runChecks(course.getExercise("1.1"), sources, RunOptions.ALL);
  }

  private static String readWorkerId() throws InterruptedException {
    return runLabelTestWith("System.out.print(ProcessHandle.current().pid());").output();
  }

  private static CheckResult runLabelTestWith(String statement) throws InterruptedException {
    ModuleSources sources = insertBefore(LABEL_TEST, "assertThat(new", statement);
    ExerciseResult result = runner.runChecks(course.getExercise("1.3"), sources, RunOptions.ALL);
    assertThat(result.isPassed()).as("%s", result).isTrue();
    return result.checks().getFirst();
  }

  private static ModuleSources insertBefore(String path, String target, String statement) {
    assertThat(solutions.texts().get(path)).contains(target);
    return solutions.withSource(
        path, solutions.texts().get(path).replace(target, statement + target));
  }
}
