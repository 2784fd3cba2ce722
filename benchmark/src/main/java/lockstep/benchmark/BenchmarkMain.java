package lockstep.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import lockstep.course.ExerciseDefinition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "benchmark/run",
    description = "Measures Lockstep against baselines that use Maven and javac directly.")
final class BenchmarkMain implements Callable<Integer> {
  enum BenchmarkPart {
    START,
    VERDICTS,
    STAGE,
    ENDURANCE,
    GRADE,
    SCALE,
    EXPLORER,
    OTHERS
  }

  @Parameters(
      paramLabel = "PART",
      description = "The parts to run: ${COMPLETION-CANDIDATES}. Default: all.")
  private List<BenchmarkPart> parts = new ArrayList<>();

  @Option(
      names = "--students",
      paramLabel = "N",
      description = "The size of the class in the part grade. Default: ${DEFAULT-VALUE}.")
  private int studentCount = 20;

  @Option(
      names = "--console",
      description = "In the part grade, also measure javac with the JUnit console launcher.")
  private boolean includesConsoleLauncher;

  @Option(
      names = "--only",
      paramLabel = "SEL",
      description = "The exercises to measure. Default: all.")
  private @Nullable String selection;

  @Option(
      names = "--exhaustive",
      description = "Measure every baseline of verdicts and explorer, instead of a sample.")
  private boolean isExhaustive;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean helpRequested;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new BenchmarkMain())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    System.out.printf(
        "Java %s, %s on %s, %d processors%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    try (TemporaryCheckout checkout = TemporaryCheckout.copyOf(Path.of(""))) {
      List<ExerciseDefinition> exercises =
          selection == null
              ? checkout.course.getExercises()
              : checkout.course.selectExercises(selection);
      for (BenchmarkPart part : parts.isEmpty() ? List.of(BenchmarkPart.values()) : parts) {
        checkout.applyAllSolutions();
        switch (part) {
          case START -> new CommandBenchmark(checkout).measureStartup();
          case VERDICTS -> new VerdictBenchmark(checkout, isExhaustive).compareWithMaven(exercises);
          case STAGE -> new LectureBenchmark(checkout).compareWithRestart();
          case ENDURANCE ->
              new EnduranceBenchmark(checkout)
                  .measureRepeatedSaves(
                      selection == null
                          ? checkout.course.getExercise("3.1")
                          : exercises.getFirst());
          case GRADE ->
              new GradingBenchmark(checkout)
                  .compareWithBaselines(exercises, studentCount, includesConsoleLauncher);
          case SCALE ->
              new GradingBenchmark(checkout)
                  .measureScaling(
                      selection == null
                          ? checkout.course.getExercise("3.4")
                          : exercises.getFirst());
          case EXPLORER -> ExplorerBenchmark.compareWithUnreducedSearch(isExhaustive);
          case OTHERS -> new CommandBenchmark(checkout).measureOtherCommands();
        }
      }
    }
    return 0;
  }
}
