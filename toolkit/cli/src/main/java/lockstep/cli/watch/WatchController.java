package lockstep.cli.watch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ExerciseStep;
import lockstep.io.FileWatcher;
import lockstep.io.LockstepException;
import lockstep.runner.ExerciseResult;
import org.jspecify.annotations.Nullable;

/** The state of watch mode. One thread handles key, file and result events from a queue. */
final class WatchController implements AutoCloseable {

  private final BlockingQueue<WatchEvent> events = new LinkedBlockingQueue<>();
  private final ExerciseSelector selector;
  private final WatchScreen screen;
  private final FileWatcher fileWatcher;
  private final List<ExerciseResult> recentlyPassed = new ArrayList<>();
  private BackgroundChecker checker;
  private @Nullable ExerciseResult lastFailure;
  private ScreenFrame frame = FrameFactory.createErrorFrame("");
  private StyledText hints = new StyledText();
  private @Nullable ExerciseStep hintedStep;
  private boolean listVisible;
  private boolean manifestChanged;

  WatchController(ExerciseSelector selector, WatchScreen screen) throws IOException {
    this.selector = selector;
    this.screen = screen;
    checker = new BackgroundChecker(selector, events::add);
    fileWatcher =
        new FileWatcher(
            selector.getModules().stream()
                .flatMap(
                    module ->
                        Stream.of("src", CourseLayout.MANIFEST_FILE)
                            .map(module.directory()::resolve))
                .toList());
  }

  /** Handles events until the user quits. */
  void run() throws IOException, InterruptedException {
    Thread keyReader = Thread.ofPlatform().daemon().start(this::readKeys);
    Thread watcher = Thread.ofPlatform().daemon().start(this::watchFiles);
    try {
      selector.selectNextUnsolved();
      checkCurrentExercise();
      WatchEvent quit = new WatchEvent.KeyPressed(KeyCommand.QUIT);
      for (WatchEvent event = awaitEvent(); !event.equals(quit); event = awaitEvent()) {
        handleEvent(event);
      }
    } finally {
      keyReader.interrupt();
      watcher.interrupt();
    }
  }

  private WatchEvent awaitEvent() throws InterruptedException {
    WatchEvent event;
    while ((event = events.poll(1, TimeUnit.SECONDS)) == null) {
      if (frame.isBusy() && !listVisible) {
        showFrame(frame.withBusyStatus(checker.getElapsedSeconds()));
      }
    }
    return event;
  }

  private void readKeys() {
    try {
      screen.readKeys(key -> events.add(new WatchEvent.KeyPressed(key)));
    } catch (IOException e) {
      events.add(new WatchEvent.KeyPressed(KeyCommand.QUIT));
    }
  }

  /** Queues file changes until the thread is interrupted. A repeated error is reported once. */
  private void watchFiles() {
    boolean errorReported = false;
    while (!Thread.currentThread().isInterrupted()) {
      try {
        events.add(new WatchEvent.FilesSaved(fileWatcher.awaitChanges()));
        errorReported = false;
      } catch (IOException e) {
        if (!errorReported) {
          events.add(new WatchEvent.WatchFailed("Cannot poll for file changes: " + e));
        }
        errorReported = true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void handleEvent(WatchEvent event) {
    try {
      switch (event) {
        case WatchEvent.KeyPressed(KeyCommand key) -> handleKey(key);
        case WatchEvent.FilesSaved(Set<Path> files) -> handleSave(files);
        case WatchEvent.CheckCompleted(FutureTask<ExerciseResult> run) -> handleCompletedRun(run);
        case WatchEvent.WatchFailed(String message) -> showError(message);
      }
    } catch (IOException | LockstepException e) {
      showError(e);
    }
  }

  private void handleKey(KeyCommand key) throws IOException {
    switch (key) {
      case HINT -> revealHint();
      case LIST -> toggleList();
      case RUN_AGAIN -> handleSave(Set.of());
      case SKIP -> {
        recentlyPassed.clear();
        selector.skipCurrent();
        checkCurrentExercise();
      }
      case QUIT -> throw new IllegalArgumentException("QUIT must be handled by run()");
    }
  }

  private void handleSave(Set<Path> files) throws IOException {
    recentlyPassed.clear();
    manifestChanged |= files.stream().anyMatch(file -> file.endsWith(CourseLayout.MANIFEST_FILE));
    if (manifestChanged) {
      checker.cancelRun();
      selector.reloadCourse();
      checker.close();
      checker = new BackgroundChecker(selector, events::add);
      manifestChanged = false;
    }
    selector.selectBySavedFiles(files);
    checkCurrentExercise();
  }

  private void checkCurrentExercise() throws IOException {
    if (selector.getCurrentExercise().isEmpty()) {
      checker.cancelRun();
      lastFailure = null;
      showFrame(FrameFactory.createAllSolvedFrame(selector, recentlyPassed));
      return;
    }
    ExerciseDefinition exercise = selector.getCurrentExercise().get();
    checker.startRun(exercise);
    // A student often goes on editing an exercise that has just passed.
    fileWatcher.setPriorityFiles(
        Stream.concat(
                Stream.of(exercise), recentlyPassed.stream().limit(1).map(ExerciseResult::exercise))
            .flatMap(watched -> watched.listFilesOf(ExerciseFile::workingCopy).stream())
            .map(ExerciseFile::workingCopy)
            .toList());
    if (lastFailure != null && lastFailure.exercise().equals(exercise)) {
      showFrame(frame.withBusyStatus(checker.getElapsedSeconds()));
    } else {
      lastFailure = null;
      showFrame(FrameFactory.createStartFrame(selector.getCourse(), exercise, recentlyPassed));
    }
  }

  private void handleCompletedRun(FutureTask<ExerciseResult> run) throws IOException {
    if (!checker.isLatest(run)) {
      return;
    }
    if (run.state() == Future.State.FAILED) {
      showError(run.exceptionNow());
    } else if (run.resultNow().isPassed()) {
      handlePass(run.resultNow());
    } else {
      handleFailure(run.resultNow());
    }
  }

  private void handlePass(ExerciseResult result) throws IOException {
    if (result.exercise().solutionIsSchedule() && recentlyPassed.isEmpty()) {
      lastFailure = null;
      showFrame(FrameFactory.createTimelineFrame(result));
    } else {
      recentlyPassed.add(result);
      selector.selectNextUnsolved();
      checkCurrentExercise();
    }
  }

  private void handleFailure(ExerciseResult result) throws IOException {
    ExerciseStep step = selector.getProgressStore().getCurrentStep(result.exercise());
    // Keep the revealed hints visible until the current step changes.
    if (lastFailure == null || !step.equals(hintedStep)) {
      hints = new StyledText();
    }
    ScreenFrame next = FrameFactory.createFailureFrame(selector, result, recentlyPassed, hints);
    // If the step is unchanged, scroll to the failure so that more of a timeline is visible.
    boolean sameStep =
        lastFailure != null
            && ExerciseProgress.from(lastFailure).equals(ExerciseProgress.from(result));
    showFrame(sameStep ? next.withFocusOnFailure() : next);
    lastFailure = result;
  }

  private void revealHint() throws IOException {
    if (lastFailure != null) {
      ProgressStore progress = selector.getProgressStore();
      hintedStep = progress.getCurrentStep(lastFailure.exercise());
      hints =
          ProgressFormatter.formatHints(
              hintedStep, progress.revealHint(lastFailure.exercise(), hintedStep));
      ScreenFrame hinted =
          FrameFactory.createFailureFrame(selector, lastFailure, recentlyPassed, hints)
              .withFocusOnEnd();
      showFrame(frame.isBusy() ? hinted.withBusyStatus(checker.getElapsedSeconds()) : hinted);
    }
  }

  private void toggleList() throws IOException {
    listVisible = !listVisible;
    String id = selector.getCurrentExercise().map(ExerciseDefinition::id).orElse(null);
    screen.showFrame(
        listVisible
            ? FrameFactory.createListFrame(selector.getCourse(), selector.getProgress(), id)
            : frame);
  }

  private void showError(Throwable thrown) {
    showError(
        thrown instanceof LockstepException
            ? String.valueOf(thrown.getMessage())
            : thrown.toString());
  }

  private void showError(String message) {
    lastFailure = null;
    showFrame(FrameFactory.createErrorFrame(message));
  }

  private void showFrame(ScreenFrame next) {
    frame = next;
    listVisible = false;
    screen.showFrame(next);
  }

  @Override
  public void close() {
    checker.close();
  }
}
