package lockstep.cli.command;

import java.io.IOException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import lockstep.cli.format.BackupFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.backup.BackupRecord;
import lockstep.course.backup.BackupStore;
import lockstep.course.backup.RollbackResult;
import lockstep.io.LockstepException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "undo",
    description = {
      "Revert the last command that changed your files.",
      "Repeat it to revert earlier commands. If you have edited the files since that command,"
          + " your edits are backed up first, and the next undo restores them."
    })
final class UndoCommand extends CourseCommand {
  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm");

  @Parameters(
      arity = "0..1",
      paramLabel = "N",
      description = "Restore the backup with this number instead.")
  private @Nullable Integer backupNumber;

  @Option(names = "--list", description = "List the backups without changing any file.")
  private boolean listOnly;

  private boolean revertedByRollback;

  @Override
  void rollBackInterruptedCommand() throws IOException {
    Optional<RollbackResult> rollback =
        new BackupStore(getContext().root()).rollBackInterruptedCommand();
    rollback.map(BackupFormatter::formatRollback).ifPresent(this::print);
    // An interrupted undo is repeated. Any other interrupted command is the one to revert.
    revertedByRollback =
        rollback.filter(result -> result.backup().restoredBackupNumber() == 0).isPresent();
  }

  @Override
  public Integer call() throws IOException {
    // Do not load the course: the command to revert may have left a manifest invalid.
    BackupStore backups = new BackupStore(getContext().root());
    if (listOnly) {
      print(formatBackups(backups));
      return EXIT_OK;
    }
    if (revertedByRollback && backupNumber == null) {
      return EXIT_OK;
    }
    Optional<BackupRecord> requested =
        backupNumber == null
            ? backups.findNextToUndo()
            : Optional.of(findBackup(backups, backupNumber));
    if (requested.isEmpty()) {
      print("There is nothing to undo.");
      return EXIT_OK;
    }
    BackupRecord backup = requested.get();
    backups
        .findIndexError(backup)
        .ifPresent(
            error ->
                printWarning(
                    new StyledText()
                        .addLine(error)
                        .addLine(
                            "Its file copies are restored, but files that its command created are kept.")));
    Optional<BackupRecord> replaced = backups.restoreBackup(backup);
    print(
        "Restored the files from before '%s' (backup %d):"
            .formatted(backup.command(), backup.number()));
    print(BackupFormatter.formatFiles(backup));
    if (replaced.isPresent()) {
      String messageFormat =
          replaced.get().automatic()
              ? "Your edits since then are in backup %d. To restore them: %s undo"
              : "The replaced files are in backup %d. To restore them: %s undo %1$d";
      print(messageFormat.formatted(replaced.get().number(), StyledText.LAUNCHER));
    }
    return EXIT_OK;
  }

  private static BackupRecord findBackup(BackupStore backups, int backupNumber) throws IOException {
    String errorMessage =
        "There is no backup %d. See %s undo --list".formatted(backupNumber, StyledText.LAUNCHER);
    return backups.listBackups().stream()
        .filter(backup -> backup.number() == backupNumber)
        .findFirst()
        .orElseThrow(() -> new LockstepException(errorMessage));
  }

  private static StyledText formatBackups(BackupStore store) throws IOException {
    List<BackupRecord> backups = store.listBackups();
    StyledText text = new StyledText();
    for (BackupRecord backup : backups) {
      String time = TIME_FORMAT.format(backup.time().atZone(ZoneId.systemDefault()));
      text.addLine(
              TextStyle.BOLD_TEXT.apply(
                  "%d  %s  before '%s'".formatted(backup.number(), time, backup.command())))
          .append(BackupFormatter.formatFiles(backup));
      store.findIndexError(backup).ifPresent(error -> text.addBlock(2, TextStyle.WARNING, error));
    }
    return backups.isEmpty() ? text.addLine("There are no backups.") : text;
  }
}
