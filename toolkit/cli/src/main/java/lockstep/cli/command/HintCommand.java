package lockstep.cli.command;

import java.io.IOException;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.io.LockstepException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "hint", description = "Show the next hint.")
final class HintCommand extends CourseCommand {
  @Parameters(paramLabel = "ID", description = "An exercise, such as 3.1.")
  private String exerciseId = "";

  @Option(
      names = "--step",
      paramLabel = "N",
      description = "The step number. Default: the first step that failed in the last run.")
  private @Nullable Integer stepNumber;

  @Override
  public Integer call() throws IOException {
    ExerciseDefinition exercise = getCourse().getExercise(exerciseId);
    ProgressStore progress = new ProgressStore(getCourse());
    ExerciseStep step =
        stepNumber == null ? progress.getCurrentStep(exercise) : getStep(exercise, stepNumber);
    int revealedCount = progress.revealHint(exercise, step);
    StyledText text =
        new StyledText()
            .addLine(ResultFormatter.formatTitle(exercise))
            .addLine("  Step %d: %s".formatted(step.number(), step.title()))
            .append(ProgressFormatter.formatHints(step, revealedCount));
    if (revealedCount < step.hints().size()) {
      text.addLine().addLine(TextStyle.FAINT.apply("Run this command again for the next hint."));
    } else if (step.number() < exercise.steps().size()) {
      text.addLine()
          .addLine(
              TextStyle.FAINT.apply(
                  "For the next step: %s hint %s --step %d"
                      .formatted(StyledText.LAUNCHER, exercise.id(), step.number() + 1)));
    }
    print(text);
    return EXIT_OK;
  }

  private static ExerciseStep getStep(ExerciseDefinition exercise, int stepNumber) {
    if (stepNumber < 1 || stepNumber > exercise.steps().size()) {
      throw new LockstepException(
          "There is no step %d: exercise %s has %s."
              .formatted(
                  stepNumber,
                  exercise.id(),
                  StyledText.formatCount(exercise.steps().size(), "step")));
    }
    return exercise.steps().get(stepNumber - 1);
  }
}
