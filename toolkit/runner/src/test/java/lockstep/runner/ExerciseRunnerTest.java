package lockstep.runner;

import static lockstep.runner.CheckResult.Outcome.FAILED;
import static lockstep.runner.CheckResult.Outcome.NOT_RUN;
import static lockstep.runner.CheckResult.Outcome.PASSED;
import static lockstep.runner.CheckResult.Outcome.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.ModuleSources;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExerciseRunnerTest {
  private static final String MAIN = "src/main/java/course/shop/";
  private static final String PRICES = MAIN + "Prices.java";
  private static final String TOTAL = "return item.price() * item.count();";
  private static final String DISCOUNT = "return price >= 100 ? price - 10 : price;";

  private static Course course;
  private static ModuleSources solutions;
  private static ModuleCompiler compiler;
  private static ExerciseRunner runner;

  @BeforeAll
  static void startRunner(@TempDir Path directory) throws IOException {
    course = FixtureCourse.copyTo(directory);
    solutions = ModuleSources.readSolutions(course.getModule("1"));
    compiler = new ModuleCompiler(course);
    CpuLimits limits = new CpuLimits(Duration.ofSeconds(3), CpuLimits.DEFAULT.perRace());
    runner =
        new ExerciseRunner(
            compiler, WorkerJvmConfig.forCourse(course.root()).withHeapMegabytes(64), limits);
  }

  @AfterAll
  static void closeRunner() {
    runner.close();
    compiler.close();
  }

  @Test
  void pointsAreTheSumOfPassedSteps() throws InterruptedException {
    ExerciseResult exerciseResult = runChecks("1.1", editPrices(">=", ">"));

    assertThat(exerciseResult.checks())
        .extracting(CheckResult::outcome)
        .containsExactly(PASSED, FAILED, PASSED);
    assertThat(exerciseResult.getPoints()).isEqualTo(2);
    assertThat(exerciseResult.isPassed()).isFalse();
    assertThat(runChecks("1.1", solutions).isPassed()).isTrue();
  }

  @Test
  void optionsSelectWhichChecksRun() throws InterruptedException {
    ModuleSources starters = ModuleSources.readStarters(course.getModule("1"));

    assertThat(runChecks("1.1", starters, RunOptions.ALL.withStopOnFailure()).checks())
        .extracting(CheckResult::outcome)
        .containsExactly(FAILED, NOT_RUN, NOT_RUN);
    assertThat(
            runChecks("1.1", starters, RunOptions.ALL.withOnlyCheck("a low price stays")).checks())
        .extracting(CheckResult::outcome)
        .containsExactly(NOT_RUN, NOT_RUN, FAILED);
    ModuleSources hardCoded = editPrices(TOTAL, "return 21;");
    assertThat(runChecks("1.1", hardCoded).getPoints()).isEqualTo(5);
    assertThat(runChecks("1.1", hardCoded, RunOptions.ALL.withHiddenChecks()).getPoints())
        .isEqualTo(3);
  }

  @Test
  void replaySkipsEveryCheckThatTheTokenDoesNotName() throws InterruptedException {
    RunOptions replay = RunOptions.ALL.withReplayToken("anotherRace:AB");

    for (String id : List.of("1.1", "1.2")) {
      assertThat(runChecks(id, solutions, replay).checks())
          .extracting(CheckResult::outcome)
          .containsOnly(CheckResult.Outcome.NOT_RUN);
    }
  }

  @Test
  void raceFailureHasTimelineAndReplayableToken() throws InterruptedException {
    ModuleSources racy = solutions.withStarters(course.selectExercises("1.2"));
    CheckResult failure = runChecks("1.2", racy).checks().getFirst();
    RaceTrace trace = failure.raceTrace().orElseThrow();

    CheckResult replay =
        runChecks("1.2", racy, RunOptions.ALL.withReplayToken(trace.replayToken()))
            .checks()
            .getFirst();

    assertThat(trace.timeline().toString()).contains("user A", "Till.java:");
    assertThat(trace.replayToken()).startsWith("twoSales:");
    assertThat(failure.message()).contains("126").doesNotContain("Till.java:", "Replay", "org.");
    assertThat(failure.formatFullMessage())
        .startsWith(trace.timeline().toString())
        .endsWith(failure.message() + "\nReplay: " + trace.replayToken());
    assertThat(failure.replayed()).isFalse();
    assertThat(replay.replayed()).isTrue();
    assertThat(replay.raceTrace()).contains(trace);
    assertThat(replay.searchSummary().orElseThrow()).contains(trace.replayToken());
    assertThat(runChecks("1.2", solutions).checks().getFirst().searchSummary().orElseThrow())
        .startsWith("all ");
  }

  @Test
  void incompleteSearchEarnsNoPointsAndSkipsNoOtherCheck() throws InterruptedException {
    String path = "src/test/java/course/shop/TillTest.java";
    String limitedTest =
        solutions
            .texts()
            .get(path)
            .replace("throws Exception {", "throws Exception { race.budget(1, 200);")
            .replaceFirst("}\\s*$", "@Check(step = 1, name = \"later\") void later() {} }");

    ExerciseResult result =
        runChecks(
            "1.2", solutions.withSource(path, limitedTest), RunOptions.ALL.withStopOnFailure());

    assertThat(result.checks())
        .extracting(CheckResult::outcome)
        .containsExactly(CheckResult.Outcome.INCOMPLETE, PASSED);
    assertThat(result.checks().getFirst().message()).isNotBlank();
    assertThat(result.checks().getFirst().raceTrace()).isEmpty();
    assertThat(result.getPoints()).isZero();
  }

  @Test
  void raceThatExceedsItsCpuLimitIsIncomplete() throws InterruptedException {
    ModuleSources slow =
        editPrices(TOTAL, "java.math.BigInteger.TEN.pow(999_999).toString();" + TOTAL);
    CpuLimits limits = new CpuLimits(CpuLimits.DEFAULT.perCheck(), Duration.ofSeconds(1));
    try (ExerciseRunner limitedRunner =
        new ExerciseRunner(compiler, WorkerJvmConfig.forCourse(course.root()), limits)) {
      CheckResult result =
          limitedRunner
              .runChecks(course.getExercise("1.2"), slow, RunOptions.ALL)
              .checks()
              .getFirst();

      assertThat(result.outcome()).isEqualTo(CheckResult.Outcome.INCOMPLETE);
      assertThat(result.message())
          .startsWith("The search is incomplete: it exceeded the CPU time limit of 1 s.");
      assertThat(result.timedOut()).isTrue();
    }
  }

  @Test
  void exitWithCodeOfWindowsCrashIsNotAVerdict() throws InterruptedException {
    String path = "src/test/java/course/shop/LabelTest.java";
    String test = solutions.texts().get(path).replace("text() {", "text() { System.exit(1);");

    ExerciseResult result = runChecks("1.3", solutions.withSource(path, test));

    assertThat(result.hasLostCheck()).isTrue();
    assertThat(getFirstFailureMessage(result)).contains("exit code 1");
  }

  @Test
  void compilerStackOverflowFailsOnlyExercisesThatUseTheFile() throws InterruptedException {
    // The first overflows in the parser, and the second in type checking.
    for (String expression :
        List.of(
            "(".repeat(5000) + "1" + ")".repeat(5000), "item.count() + ".repeat(20_000) + "1")) {
      assertBuildFails(
          editPrices(TOTAL, "return " + expression + ";"),
          PRICES + ": the compiler ran out of stack space");
    }
  }

  @Test
  void exceptionReportsStudentFrameAndCapturedOutput() throws InterruptedException {
    String body =
        "System.out.printf(\"%.1f €\", 1.5); return java.util.List.of(1).get(item.count());";

    CheckResult result = runChecks("1.1", editPrices(TOTAL, body)).checks().getFirst();

    assertThat(result.message())
        .isEqualTo("IndexOutOfBoundsException: Index: 3 Size: 1\n  at Prices.java:5");
    assertThat(result.output()).isEqualTo("1.5 €");
  }

  @Test
  void studentSubclassOfSqlExceptionKeepsItsName() throws InterruptedException {
    String body =
        "class SoldOutException extends java.sql.SQLException {} throw new IllegalStateException(\"no total\", new SoldOutException());";

    assertThat(getFirstFailureMessage(runChecks("1.1", editPrices(TOTAL, body))))
        .isEqualTo(
            "IllegalStateException: no total\nCaused by SoldOutException\n  at Prices.java:5");
  }

  @Test
  void infiniteLoopFailsOnlyItsStep() throws InterruptedException {
    ExerciseResult exerciseResult = runChecks("1.1", editPrices(DISCOUNT, "while (true) {}"));

    assertThat(exerciseResult.checks())
        .extracting(CheckResult::outcome)
        .containsExactly(PASSED, STOPPED, NOT_RUN);
    assertThat(getFirstFailureMessage(exerciseResult))
        .contains("an infinite loop", "Prices.java:9");
  }

  @Test
  void outputLimitOutOfMemoryAndStackOverflowFailOnlyTheirStep() throws InterruptedException {
    assertOnlyStepOneFails(
        "while (true) System.out.println(\"x\".repeat(999));", "printed more than");
    assertOnlyStepOneFails(
        "for (var all = new java.util.ArrayList<long[]>(); ; ) all.add(new long[9999]);",
        "ran out of memory");
    assertOnlyStepOneFails("return total(item);", "infinite recursion");
  }

  @Test
  void threadLimitFailsOnlyItsStep() throws InterruptedException {
    assertOnlyStepOneFails(
        "var gate = new java.util.concurrent.Semaphore(0);"
            + " for (int i = 0; i < 600; i++) new Thread(gate::acquireUninterruptibly).start();"
            + " gate.acquireUninterruptibly(); return 0;",
        "more than 500 threads");
  }

  @Test
  void syntaxErrorFailsOnlyExercisesThatUseTheFile() throws InterruptedException {
    ModuleSources broken = editPrices(TOTAL, "return 1");

    ExerciseResult ownResult = runChecks("1.1", broken);

    assertThat(ownResult.buildError())
        .contains("module-01-shop/" + PRICES + ":5: ';' expected\n    return 1\n            ^");
    assertThat(ownResult.checks())
        .extracting(CheckResult::outcome)
        .containsExactly(NOT_RUN, NOT_RUN, NOT_RUN);
    assertThat(runChecks("1.2", broken).buildError()).isEqualTo(ownResult.buildError());
    assertThat(runChecks("1.3", broken).isPassed()).isTrue();
  }

  @Test
  void missingFileChangedSignatureAndSystemExitFailOnlyTheirExercise() throws InterruptedException {
    var remainingTexts = new TreeMap<>(solutions.texts());
    remainingTexts.remove(PRICES);

    assertBuildFails(
        new ModuleSources(
            solutions.module(), remainingTexts, solutions.resources(), solutions.suppliedPaths()),
        "Prices.java is missing");
    assertBuildFails(editPrices("discounted(", "cheaper("), "a signature has changed in Prices");
    assertBuildFails(editPrices("int total", "long total"), "a signature has changed in Prices");
    assertBuildFails(
        editPrices(TOTAL, "System.exit(0); return 0;"), "Prices.java:5 uses java.lang.System.exit");
  }

  @Test
  void sourceCompatibleSignatureChangePassesAsInMaven() throws InterruptedException {
    assertThat(
            runChecks("1.1", editPrices("public int total", "public static Integer total"))
                .isPassed())
        .isTrue();
    assertThat(runChecks("1.1", solutions).isPassed()).isTrue();
  }

  @Test
  void helperClassErrorFailsOnlyItsCallers() throws InterruptedException {
    ModuleSources helperCaller = editPrices(TOTAL, "return Sums.of(item);");
    String helper = "package course.shop; class Sums { static int of(Item i) { return %s; } }";
    String path = MAIN + "Sums.java";

    assertThat(runChecks("1.1", helperCaller.withSource(path, helper.formatted("21"))).isPassed())
        .isTrue();
    assertBuildFails(
        helperCaller.withSource(path, helper.formatted("nothing")),
        "Sums.java:1: cannot find symbol");
    assertBuildFails(
        helperCaller.withSource(path, helper.formatted("System.getenv().size()")),
        "Sums.java:1 uses");
  }

  @Test
  void studentClassCannotShadowTestOrLibraryClass() throws InterruptedException {
    assertBuildFails(
        editPrices("public class", "class PricesTest {} public class"), "duplicate class");
    ModuleSources fake =
        editPrices(TOTAL, "return 0;")
            .withSource(
                "src/main/java/org/assertj/core/api/Assertions.java",
                "package org.assertj.core.api; public class Assertions {}");
    assertThat(getFirstFailureMessage(runChecks("1.1", fake))).contains("the total");
  }

  @Test
  void runnerIsReusableAfterInterrupt() throws InterruptedException {
    ModuleSources infiniteLoop = editPrices(TOTAL, "for (; ; ) {}");

    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> runChecks("1.1", infiniteLoop))
        .isInstanceOf(InterruptedException.class);

    assertThat(runChecks("1.1", editPrices(TOTAL, "return 7 * item.count();")).isPassed()).isTrue();
  }

  private static void assertOnlyStepOneFails(String body, String cause)
      throws InterruptedException {
    ExerciseResult exerciseResult = runChecks("1.1", editPrices(TOTAL, body));
    assertThat(getFirstFailureMessage(exerciseResult)).contains(cause, "at Prices.java:5");
    assertThat(exerciseResult.checks().getFirst().output()).hasSizeLessThan(5000);
    assertThat(exerciseResult.getPoints()).isEqualTo(3);
  }

  private static void assertBuildFails(ModuleSources sources, String cause)
      throws InterruptedException {
    ExerciseResult exerciseResult = runChecks("1.1", sources);
    assertThat(exerciseResult.buildError().orElse("built")).contains(cause);
    assertThat(exerciseResult.getPoints()).isZero();
    assertThat(runChecks("1.3", sources).isPassed()).isTrue();
  }

  private static String getFirstFailureMessage(ExerciseResult exerciseResult) {
    return exerciseResult
        .findFirstFailure()
        .orElseThrow(() -> new AssertionError(exerciseResult))
        .message();
  }

  private static ModuleSources editPrices(String target, String replacement) {
    assertThat(solutions.texts().get(PRICES)).contains(target);
    return solutions.withSource(PRICES, solutions.texts().get(PRICES).replace(target, replacement));
  }

  private static ExerciseResult runChecks(String id, ModuleSources sources)
      throws InterruptedException {
    return runChecks(id, sources, RunOptions.ALL);
  }

  private static ExerciseResult runChecks(String id, ModuleSources sources, RunOptions options)
      throws InterruptedException {
    return runner.runChecks(course.getExercise(id), sources, options);
  }
}
