package lockstep.cli.watch;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.Course;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import org.jspecify.annotations.Nullable;

/** Runs watch mode in a terminal, on plain streams, or once without watching. */
public final class WatchMode {
  private final ExerciseSelector selector;

  /** Creates watch mode for {@code selection}, or for the whole course if it is null. */
  public WatchMode(Course course, @Nullable String selection, DatabaseEngine engine) {
    selector = new ExerciseSelector(course, selection, engine);
  }

  /** Runs until the user quits, and returns a progress summary. */
  public StyledText runInTerminal(boolean color) throws IOException, InterruptedException {
    return runOnScreen(new TerminalScreen(color));
  }

  /** Like {@link #runInTerminal}, but reads keys from {@code in} and prints to {@code out}. */
  public StyledText runOnStreams(InputStream in, PrintWriter out)
      throws IOException, InterruptedException {
    return runOnScreen(new PlainScreen(in, out));
  }

  /**
   * Prints the first failure among the unsolved exercises.
   *
   * @return whether all selected exercises are solved
   */
  public boolean runOnce(PrintWriter out) throws IOException, InterruptedException {
    Course course = selector.getCourse();
    List<ExerciseResult> passed = new ArrayList<>();
    try (ExerciseRunner runner = new ExerciseRunner(course)) {
      for (selector.selectNextUnsolved();
          selector.getCurrentExercise().isPresent();
          selector.selectNextUnsolved()) {
        ExerciseResult result =
            selector
                .getProgressStore()
                .checkAndRecord(
                    runner,
                    selector.getCurrentExercise().get(),
                    RunOptions.ALL.withStopOnFailure());
        if (!result.isPassed()) {
          FrameFactory.createFailureFrame(selector, result, passed, new StyledText())
              .toText()
              .print(out, false);
          return false;
        }
        passed.add(result);
      }
    }
    FrameFactory.createAllSolvedFrame(selector, passed).toText().print(out, false);
    return true;
  }

  private StyledText runOnScreen(WatchScreen screen) throws IOException, InterruptedException {
    try (screen;
        WatchController controller = new WatchController(selector, screen)) {
      controller.run();
    }
    StyledText summary =
        new StyledText().addLine(ProgressFormatter.formatTotal(selector.getProgress()));
    selector
        .getCurrentExercise()
        .ifPresent(
            last ->
                summary.addLine(
                    TextStyle.PLAIN.apply("Last exercise: "), ResultFormatter.formatTitle(last)));
    return summary;
  }
}
