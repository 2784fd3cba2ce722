package lockstep.cli.format;

import lockstep.course.backup.BackupRecord;
import lockstep.course.backup.RollbackResult;

/** Formats the list of files that a command changed. */
public final class BackupFormatter {
  private static final int MAX_LISTED_FILES = 12;

  private BackupFormatter() {}

  /** Formats the changed files and the command that restores them. */
  public static StyledText formatChanges(BackupRecord backup) {
    return formatFiles(backup)
        .addLine(
            "The previous files are in backup %d. To restore them: %s undo"
                .formatted(backup.number(), StyledText.LAUNCHER));
  }

  public static StyledText formatRollback(RollbackResult rollback) {
    StyledText text =
        new StyledText()
            .addLine(
                "'%s' was interrupted. Its changes have been rolled back."
                    .formatted(rollback.backup().command()));
    if (rollback.editedFiles().isEmpty()) {
      return text;
    }
    text.addLine("You have edited these files since then, so they were kept:");
    rollback.editedFiles().forEach(file -> text.addLine("  " + file.path()));
    return text.addLine(
        "To restore their earlier versions: %s undo %d"
            .formatted(StyledText.LAUNCHER, rollback.backup().number()));
  }

  public static StyledText formatFiles(BackupRecord backup) {
    StyledText text = new StyledText();
    backup.files().stream()
        .limit(MAX_LISTED_FILES)
        .forEach(file -> text.addLine("  " + file.path()));
    int omittedCount = backup.files().size() - MAX_LISTED_FILES;
    return omittedCount > 0
        ? text.addLine("  and " + StyledText.formatCount(omittedCount, "more file"))
        : text;
  }
}
