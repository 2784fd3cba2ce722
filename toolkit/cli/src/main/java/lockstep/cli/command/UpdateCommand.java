package lockstep.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import lockstep.cli.format.StyledText;
import lockstep.course.backup.BackupRecord;
import lockstep.course.backup.BackupStore;
import lockstep.course.handout.HandoutArchive;
import lockstep.course.handout.HandoutManifest;
import lockstep.course.handout.HandoutUpdate;
import lockstep.io.LockstepException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "update",
    description = {
      "Add a new handout, or corrected tests, to your copy.",
      "Exercise files that you have edited are kept. The undo command reverts the update."
    })
final class UpdateCommand extends CourseCommand {
  @Parameters(paramLabel = "HANDOUT", description = "The handout's zip file or directory.")
  private Path source = Path.of("");

  @Override
  public Integer call() throws IOException {
    Path root = getContext().root();
    HandoutManifest installedManifest =
        HandoutManifest.readFrom(root)
            .orElseThrow(
                () ->
                    new LockstepException(
                        "'update' requires a handout, but this directory has no "
                            + HandoutManifest.FILE_NAME
                            + ". Update a clone of the course with git."));
    HandoutUpdate update = new HandoutUpdate(root, installedManifest, HandoutArchive.read(source));
    Optional<BackupRecord> backup =
        new BackupStore(root).applyChanges("update " + source.getFileName(), update.getChanges());
    update.getMessages().forEach(this::print);
    print(
        backup
            .map(applied -> StyledText.formatCount(applied.files().size(), "file"))
            .map(
                fileCount ->
                    "Updated %s. To revert the update: %s undo"
                        .formatted(fileCount, StyledText.LAUNCHER))
            .orElse("Your copy is up to date."));
    try {
      skipOutdatedExercises(getCourse().getExercises());
    } catch (LockstepException newerManifestFormat) {
      // The next command builds the new toolkit, which reads the manifests and reports any error.
    }
    return EXIT_OK;
  }
}
