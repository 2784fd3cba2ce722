package lockstep.cli.command;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import lockstep.cli.format.BackupFormatter;
import lockstep.cli.format.StyledText;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.backup.BackupRecord;
import lockstep.course.backup.BackupStore;
import lockstep.course.backup.ChangeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "goto",
    description = {
      "Prepare a module for live coding an exercise.",
      "Copies the solutions of the earlier exercises in the module, and the starters of this and"
          + " the later exercises. Your files are backed up first."
    })
final class GotoCommand extends CourseCommand {
  @Parameters(paramLabel = "ID", description = "An exercise, such as 3.1.")
  private String exerciseId = "";

  @Override
  public Integer call() throws IOException {
    ExerciseDefinition target = getCourse().getExercise(exerciseId);
    requireSolutions("goto", List.of(target));
    ChangeSet changes = new ChangeSet();
    boolean beforeTarget = true;
    for (ExerciseDefinition exercise : getCourse().getModuleOf(target).exercises()) {
      beforeTarget &= !exercise.equals(target);
      changes.replaceFiles(exercise, beforeTarget ? ExerciseFile::solution : ExerciseFile::starter);
    }
    Optional<BackupRecord> backup =
        new BackupStore(getCourse().root()).applyChanges("goto " + target.id(), changes);
    print(
        "%s now has solutions before %s, and starters from %2$s onward."
            .formatted(target.moduleName(), target.id()));
    print(
        backup
            .map(BackupFormatter::formatChanges)
            .orElse(new StyledText().addLine("No files changed.")));
    return EXIT_OK;
  }
}
