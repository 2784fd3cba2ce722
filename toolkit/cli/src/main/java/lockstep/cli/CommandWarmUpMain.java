package lockstep.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import lockstep.cli.command.CommandContext;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.progress.FingerprintCalculator;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;

/**
 * Runs once after each toolkit build to load the classes for the class data sharing archive. It
 * executes no student code and modifies no student file or progress.
 */
public final class CommandWarmUpMain {
  private CommandWarmUpMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path root = CommandContext.ofCurrentProcess().root();
    PrintWriter nullWriter = new PrintWriter(Writer.nullWriter());
    CommandContext silentContext =
        new CommandContext(root, System.in, nullWriter, nullWriter, false, true);
    ExerciseRunner.createClassArchive(root);
    for (String command : List.of("--help", "list", "list --json", "undo --list", "hint 0.0")) {
      Main.run(silentContext, command.split(" ", -1));
    }

    Course course = Course.load(root);
    ExerciseDefinition firstExercise = course.getExercises().getFirst();
    new FingerprintCalculator(course).computeFingerprint(firstExercise);
    try (ExerciseRunner runner = new ExerciseRunner(course)) {
      ExerciseResult result =
          runner.runChecks(
              firstExercise,
              ModuleSources.readStarters(course.getModuleOf(firstExercise)),
              RunOptions.ALL);
      ResultFormatter.formatChecks(result, true).print(nullWriter, true);
    }
  }
}
