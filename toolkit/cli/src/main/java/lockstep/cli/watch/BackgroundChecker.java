package lockstep.cli.watch;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.ExerciseDefinition;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import org.jspecify.annotations.Nullable;

/**
 * Checks one exercise at a time on a background thread. Starting a run cancels the previous one.
 */
final class BackgroundChecker implements AutoCloseable {
  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final Consumer<WatchEvent> events;
  private final ProgressStore progressStore;
  private final ExerciseRunner runner;
  private @Nullable FutureTask<ExerciseResult> latestRun;
  private long startNanos;

  BackgroundChecker(ExerciseSelector selector, Consumer<WatchEvent> events) {
    progressStore = selector.getProgressStore();
    this.events = events;
    runner = ExerciseRunner.createForWatchMode(selector.getCourse());
  }

  void startRun(ExerciseDefinition exercise) {
    cancelRun();
    RunOptions options = RunOptions.ALL.withStopOnFailure();
    FutureTask<ExerciseResult> run =
        new FutureTask<>(() -> progressStore.checkAndRecord(runner, exercise, options)) {
          @Override
          protected void done() {
            events.accept(new WatchEvent.CheckCompleted(this));
          }
        };
    latestRun = run;
    startNanos = System.nanoTime();
    executor.execute(run);
  }

  long getElapsedSeconds() {
    return Duration.ofNanos(System.nanoTime() - startNanos).toSeconds();
  }

  void cancelRun() {
    if (latestRun != null) {
      latestRun.cancel(true);
      latestRun = null;
    }
  }

  boolean isLatest(FutureTask<ExerciseResult> run) {
    return run.equals(latestRun);
  }

  @Override
  public void close() {
    cancelRun();
    executor.close();
    runner.close();
  }
}
