package lockstep.cli.watch;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.FutureTask;
import lockstep.runner.ExerciseResult;

/** An event that {@link WatchController} handles. */
sealed interface WatchEvent {
  record KeyPressed(KeyCommand key) implements WatchEvent {}

  record FilesSaved(Set<Path> files) implements WatchEvent {}

  /** A run has completed or was cancelled. A later run may already have started. */
  record CheckCompleted(FutureTask<ExerciseResult> run) implements WatchEvent {}

  record WatchFailed(String message) implements WatchEvent {}
}
