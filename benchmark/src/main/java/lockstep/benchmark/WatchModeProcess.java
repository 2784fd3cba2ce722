package lockstep.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;

/** A newly started watch mode process for exercises that are solved. */
final class WatchModeProcess implements AutoCloseable {
  private static final String LAST_LINE = "q quit";
  // Longer than the delay after which an idle worker continues its warm-up.
  private static final Duration WARM_UP_IDLE_PERIOD = Duration.ofSeconds(1);

  final ChildProcess process;
  private final TemporaryCheckout checkout;

  /** No exercise may depend on another, because a save would then check both. */
  WatchModeProcess(TemporaryCheckout checkout, List<ExerciseDefinition> exercises)
      throws IOException {
    this.checkout = checkout;
    String selection = exercises.stream().map(ExerciseDefinition::id).collect(joining(","));
    process = checkout.startProcess("./lockstep", selection, "--watch");
    process.readOutputUntil(LAST_LINE);
  }

  /** Makes {@code exercise} the current one, as it is while a student reads its first failure. */
  void showStarterFailure(ExerciseDefinition exercise) throws IOException, InterruptedException {
    measureSaveToVerdict(
        exercise,
        ModuleSources.readStarters(checkout.course.getModuleOf(exercise)),
        /* expectPass= */ false);
  }

  void awaitWarmUp() throws InterruptedException {
    process.awaitIdle(WARM_UP_IDLE_PERIOD);
  }

  /** Returns the milliseconds from the start of a save until the last line of its verdict. */
  double measureSaveToVerdict(
      ExerciseDefinition exercise, ModuleSources sources, boolean expectPass)
      throws IOException, InterruptedException {
    process.awaitIdle();
    process.discardOutput();
    return WallTimes.measureMillis(
        () -> {
          checkout.saveExerciseFiles(exercise, sources);
          String screen = process.readOutputUntil(LAST_LINE);
          if (!screen.contains(expectPass ? "passed  " + exercise.id() : "FAILED")) {
            throw new IOException(
                "Expected exercise %s to %s. Output:\n%s"
                    .formatted(exercise.id(), expectPass ? "pass" : "fail", screen));
          }
        });
  }

  @Override
  public void close() {
    process.close();
  }
}
