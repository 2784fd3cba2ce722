package lockstep.cli.command;

import java.io.IOException;
import lockstep.cli.format.BackupFormatter;
import lockstep.cli.format.StyledText;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.backup.BackupStore;
import lockstep.course.backup.ChangeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "reset", description = "Back up your files and restore the starters.")
final class ResetCommand extends CourseCommand {
  @Parameters(paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private String selection = "";

  @Override
  public Integer call() throws IOException {
    ChangeSet changes = new ChangeSet();
    boolean hasAddedFiles = false;
    for (ExerciseDefinition exercise : selectExercises(selection)) {
      hasAddedFiles |=
          !exercise.files().containsAll(exercise.listFilesOf(ExerciseFile::workingCopy));
      changes.replaceFiles(exercise, ExerciseFile::starter);
    }
    String heading =
        hasAddedFiles
            ? "Restored the starters, and deleted the files that you added:"
            : "Restored the starter of:";
    print(
        new BackupStore(getCourse().root())
            .applyChanges("reset " + selection, changes)
            .map(
                backup ->
                    new StyledText().addLine(heading).append(BackupFormatter.formatChanges(backup)))
            .orElse(
                new StyledText()
                    .addLine("Nothing to reset: the files already equal the starters.")));
    return EXIT_OK;
  }
}
