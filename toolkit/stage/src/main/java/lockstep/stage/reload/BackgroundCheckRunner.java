package lockstep.stage.reload;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.course.ModuleSources;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import lockstep.stage.reload.ChangeNotifier.Topic;
import org.jspecify.annotations.Nullable;

/** Runs the checks of the selected exercise on a background thread after each source change. */
public final class BackgroundCheckRunner implements AutoCloseable {
  /**
   * The state shown on the page. While {@code running} is true, {@code results} are those of the
   * previous run.
   *
   * @param error why the checks could not run, such as a compile error
   */
  public record CheckState(
      ExerciseDefinition exercise,
      boolean running,
      List<CheckResult> results,
      Optional<String> error) {

    public long countPassedChecks() {
      return results.stream().filter(CheckResult::isPassed).count();
    }

    public boolean isPassed() {
      return !results.isEmpty() && countPassedChecks() == results.size();
    }

    public boolean isPassed(ExerciseStep step) {
      return results.stream().allMatch(check -> check.step() != step.number() || check.isPassed());
    }
  }

  private final ExerciseRunner runner;
  private final RunOptions options;
  private final ChangeNotifier notifier;
  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("lockstep-checks").daemon().factory());
  private Future<?> currentRun = CompletableFuture.completedFuture(null);
  private @Nullable ModuleSources sources;
  private CheckState state;

  public BackgroundCheckRunner(
      ExerciseRunner runner,
      RunOptions options,
      ExerciseDefinition initialExercise,
      ChangeNotifier notifier) {
    this.runner = runner;
    this.options = options;
    this.notifier = notifier;
    state = createPendingState(initialExercise);
  }

  public synchronized CheckState getState() {
    return state;
  }

  /** Selects {@code exercise} and starts its checks. */
  public synchronized void selectExercise(ExerciseDefinition exercise) {
    cancelRun();
    ModuleSources checkedSources = sources;
    CheckState pending =
        exercise.equals(state.exercise())
            ? new CheckState(exercise, true, state.results(), state.error())
            : createPendingState(exercise);
    publishState(pending);
    if (checkedSources != null) {
      currentRun =
          executor.submit(() -> publishUnlessCancelled(runChecks(exercise, checkedSources)));
    }
  }

  /** Cancels the current run, so that it does not compete with the compiler for CPU time. */
  synchronized void cancelRun() {
    currentRun.cancel(true);
  }

  /** Runs the checks on {@code next}, switching to the exercise whose file changed. */
  synchronized void checkSources(ModuleSources next) {
    ModuleSources previous = Objects.requireNonNullElse(sources, next);
    sources = next;
    List<ExerciseDefinition> edited =
        next.module().exercises().stream()
            .filter(exercise -> hasChangedFiles(exercise, previous, next))
            .toList();
    selectExercise(
        edited.isEmpty() || edited.contains(state.exercise())
            ? state.exercise()
            : edited.getFirst());
  }

  @Override
  public void close() {
    executor.shutdownNow();
    executor.close();
  }

  private CheckState runChecks(ExerciseDefinition exercise, ModuleSources checkedSources) {
    try {
      ExerciseResult result = runner.runChecks(exercise, checkedSources, options);
      return new CheckState(exercise, false, result.checks(), result.buildError());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return createPendingState(exercise);
    } catch (RuntimeException e) {
      return new CheckState(
          exercise, false, List.of(), Optional.of(String.valueOf(e.getMessage())));
    }
  }

  // Cancellation interrupts this thread, so a stale result is dropped even if the run completed.
  private synchronized void publishUnlessCancelled(CheckState result) {
    if (!Thread.currentThread().isInterrupted()) {
      publishState(result);
    }
  }

  private void publishState(CheckState next) {
    state = next;
    notifier.publishChange(Topic.CHECKS);
  }

  private static CheckState createPendingState(ExerciseDefinition exercise) {
    return new CheckState(exercise, true, List.of(), Optional.empty());
  }

  private static boolean hasChangedFiles(
      ExerciseDefinition exercise, ModuleSources previousSources, ModuleSources nextSources) {
    return Stream.of(previousSources, nextSources)
        .flatMap(sources -> sources.getPaths(exercise).stream())
        .anyMatch(
            path ->
                !Objects.equals(previousSources.texts().get(path), nextSources.texts().get(path)));
  }
}
