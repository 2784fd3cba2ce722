package lockstep.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.ExerciseDefinition;
import lockstep.course.handout.PackedSubmission;
import lockstep.course.handout.SubmissionPack;
import lockstep.course.selection.NeedsReviewException;
import lockstep.io.LockstepException;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pack", description = "Write the submission zip and show its score.")
final class PackCommand extends CourseCommand {
  @Parameters(paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private String selection = "";

  @Option(
      names = "--out",
      paramLabel = "ZIP",
      description =
          "The zip file, or a directory for submission-SEL.zip. Default: the current directory.")
  private Path outputPath = Path.of("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<ExerciseDefinition> exercises = selectExercises(selection);
    Path zip =
        Files.isDirectory(outputPath)
            ? outputPath.resolve(
                "submission-" + getCourse().formatSelection(exercises, "-") + ".zip")
            : outputPath;
    SubmissionPack pack = new SubmissionPack(getCourse(), exercises);
    pack.write(zip);
    PackedSubmission submission;
    try {
      submission = PackedSubmission.read(zip, getCourse(), exercises);
    } catch (NeedsReviewException e) {
      throw new LockstepException(
          "Wrote %s, but it cannot be graded automatically. %s".formatted(zip, e.getMessage()), e);
    }
    printScore(submission, skipOutdatedExercises(exercises));
    if (!pack.getEditedGivenFiles().isEmpty()) {
      StyledText text =
          new StyledText()
              .addLine(TextStyle.WARNING.apply("Grading ignores your edits to these given files:"));
      pack.getEditedGivenFiles().forEach(file -> text.addLine("  " + file));
      print(text);
    }
    print(
        "Submit %s (%s)."
            .formatted(zip.toAbsolutePath(), StyledText.formatCount(pack.getFileCount(), "file")));
    return EXIT_OK;
  }

  private void printScore(PackedSubmission submission, List<ExerciseDefinition> exercises)
      throws InterruptedException {
    if (exercises.isEmpty()) {
      return;
    }
    List<ExerciseResult> results = new ArrayList<>();
    try (ExerciseRunner runner = new ExerciseRunner(getCourse())) {
      for (ExerciseDefinition exercise : exercises) {
        ExerciseResult result =
            runner.runChecks(exercise, submission.getSources(exercise), RunOptions.ALL);
        results.add(result);
        StyledText text = new StyledText().addLine(ResultFormatter.formatSummary(result));
        // The check command may not show this error, because it compiles the working tree.
        result.buildError().ifPresent(error -> text.addBlock(4, TextStyle.PLAIN, error));
        print(text);
      }
    }
    print(
        new StyledText()
            .addLine()
            .addLine("On the public checks: " + ResultFormatter.formatTotal(results)));
  }
}
