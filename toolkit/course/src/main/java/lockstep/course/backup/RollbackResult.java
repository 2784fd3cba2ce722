package lockstep.course.backup;

import java.util.List;

/**
 * The outcome of rolling back an interrupted command.
 *
 * @param backup the record that the command would have stored
 * @param editedFiles the files that were not rolled back, because the user edited them after the
 *     interruption; their earlier versions remain in the backup
 */
public record RollbackResult(BackupRecord backup, List<BackupRecord.Entry> editedFiles) {}
