package lockstep.benchmark;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;

/**
 * Measures the time to a verdict in watch mode, with {@code check}, and with Maven. Watch mode runs
 * every starter, solution and alternative. The slower commands run a sample of them by default.
 */
final class VerdictBenchmark {
  private static final int SAVE_COUNT = 3;

  private enum VariantKind {
    STARTER,
    SOLUTION,
    ALTERNATIVE
  }

  /** One version of an exercise's files. */
  private record Variant(
      ExerciseDefinition exercise, VariantKind kind, String name, ModuleSources sources) {
    boolean isCorrect() {
      return kind != VariantKind.STARTER;
    }

    String getLabel() {
      return exercise.id() + " " + name;
    }
  }

  private record Measurement(Variant variant, double watchMillis) {}

  private final TemporaryCheckout checkout;
  private final boolean measuresEveryBaseline;
  private final Map<String, List<Measurement>> measurementsByModule = new TreeMap<>();
  private final Map<VariantKind, SpeedupTable> watchTables = new EnumMap<>(VariantKind.class);
  private final SpeedupTable coldStartTable = new SpeedupTable("check ID");

  VerdictBenchmark(TemporaryCheckout checkout, boolean measuresEveryBaseline) {
    this.checkout = checkout;
    this.measuresEveryBaseline = measuresEveryBaseline;
  }

  void compareWithMaven(List<ExerciseDefinition> exercises)
      throws IOException, InterruptedException {
    // Exercises of one depth are independent. Editing them invalidates only deeper ones.
    for (List<ExerciseDefinition> group :
        exercises.stream()
            .collect(groupingBy(this::computeDepth, TreeMap::new, toList()))
            .descendingMap()
            .values()) {
      measureWatchMode(group);
    }
    for (List<Measurement> measurements : measurementsByModule.values()) {
      compareModule(measurements);
    }
    watchTables.values().forEach(SpeedupTable::printSummary);
    coldStartTable.printSummary();
  }

  private int computeDepth(ExerciseDefinition exercise) {
    return checkout.course.getModuleOf(exercise).getPrerequisites(exercise).stream()
        .mapToInt(prerequisite -> computeDepth(prerequisite) + 1)
        .max()
        .orElse(0);
  }

  private void measureWatchMode(List<ExerciseDefinition> group)
      throws IOException, InterruptedException {
    try (WatchModeProcess watchProcess = new WatchModeProcess(checkout, group)) {
      for (ExerciseDefinition exercise : group) {
        watchProcess.showStarterFailure(exercise);
        if (exercise.equals(group.getFirst())) {
          watchProcess.awaitWarmUp();
        }
        for (Variant variant : createVariants(exercise)) {
          measureVariant(watchProcess, variant);
        }
      }
    }
  }

  /** Repeats the save for a solution, and for any variant that is its module's slowest so far. */
  private void measureVariant(WatchModeProcess watchProcess, Variant variant)
      throws IOException, InterruptedException {
    List<Measurement> measurements =
        measurementsByModule.computeIfAbsent(
            variant.exercise.moduleName(), name -> new ArrayList<>());
    List<Double> times = new ArrayList<>();
    do {
      times.add(
          watchProcess.measureSaveToVerdict(
              variant.exercise, variant.sources, variant.isCorrect()));
    } while (times.size() < SAVE_COUNT
        && (measuresEveryBaseline
            || variant.kind == VariantKind.SOLUTION
            || measurements.stream().allMatch(other -> other.watchMillis < times.getFirst())));
    measurements.add(new Measurement(variant, WallTimes.computeMedian(times)));
  }

  private List<Variant> createVariants(ExerciseDefinition exercise) {
    CourseModule module = checkout.course.getModuleOf(exercise);
    ModuleSources solutions = ModuleSources.readSolutions(module);
    List<Variant> variants = new ArrayList<>();
    variants.add(
        new Variant(exercise, VariantKind.STARTER, "starter", ModuleSources.readStarters(module)));
    variants.add(new Variant(exercise, VariantKind.SOLUTION, "solution", solutions));
    for (SolutionPatch patch : SolutionPatch.loadAlternatives(module, exercise)) {
      if (exercise.getPaths().containsAll(patch.diffs().keySet())) {
        String name = Path.of(patch.name()).getFileName().toString().replace(".patch", "");
        variants.add(
            new Variant(exercise, VariantKind.ALTERNATIVE, name, patch.applyTo(solutions)));
      }
    }
    return variants;
  }

  /** Maven runs the slowest variant, and the median solution as the baseline of all others. */
  private void compareModule(List<Measurement> measurements)
      throws IOException, InterruptedException {
    List<Measurement> solutions =
        measurements.stream()
            .filter(measurement -> measurement.variant.kind == VariantKind.SOLUTION)
            .sorted(comparingDouble(Measurement::watchMillis))
            .toList();
    Measurement median = solutions.get((solutions.size() - 1) / 2);
    Measurement slowest = Collections.max(measurements, comparingDouble(Measurement::watchMillis));
    double medianBaselineMillis = measureBaseline(median.variant);
    for (Measurement measurement : measurements) {
      Variant variant = measurement.variant;
      boolean needsOwnBaseline =
          !measurement.equals(median) && (measuresEveryBaseline || measurement.equals(slowest));
      watchTables
          .computeIfAbsent(
              variant.kind,
              kind -> new SpeedupTable("save to verdict, " + kind.name().toLowerCase(Locale.ROOT)))
          .addRow(
              variant.getLabel() + (needsOwnBaseline || measurement.equals(median) ? "" : " *"),
              measurement.watchMillis,
              needsOwnBaseline ? measureBaseline(variant) : medianBaselineMillis);
    }
  }

  /** Returns Maven's time, and adds a row for {@code check}. */
  private double measureBaseline(Variant variant) throws IOException, InterruptedException {
    int expectedExitCode = variant.isCorrect() ? 0 : 1;
    checkout.applyAllSolutions();
    checkout.saveExerciseFiles(variant.exercise, variant.sources);
    double coldStartMillis =
        checkout.measureCommand(expectedExitCode, "./lockstep", "check", variant.exercise.id());
    double mavenMillis = checkout.measureMavenTest(variant.exercise, expectedExitCode);
    coldStartTable.addRow(variant.getLabel(), coldStartMillis, mavenMillis);
    return mavenMillis;
  }
}
