package lockstep.course.backup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;

/**
 * Changes several files atomically, with the backup as the undo log. The file copies are written
 * first, then the journal, then the changes. Renaming the journal to the backup's index commits the
 * transaction, so a remaining journal always belongs to the last backup and must be rolled back.
 * The caller holds the lock of the backup directory.
 */
final class FileTransaction {
  private final BackupDirectory directory;
  private final Path journal;

  FileTransaction(BackupDirectory directory) {
    this.directory = directory;
    // The launchers test for this file too.
    journal = directory.getPath().resolve("pending.json");
  }

  boolean isPending() {
    return !Files.notExists(journal);
  }

  /**
   * Applies and commits the changes to the files of {@code backup}.
   *
   * @throws LockstepException if a file operation fails; the message states whether the rollback
   *     succeeded
   */
  void execute(BackupRecord backup, ChangeSet changes) {
    String action = "write the backup to " + directory.getPath();
    try {
      Files.createDirectories(directory.getPath(backup.number()));
      for (BackupRecord.Entry entry : backup.files()) {
        if (!entry.digestBefore().equals(ContentDigest.ABSENT)) {
          FileReplacer.replaceFile(
              directory.getCopyPath(backup.number(), entry.path()),
              Files.readAllBytes(getFile(entry)));
        }
      }
      FileReplacer.replaceFile(journal, backup.toJson());
      for (BackupRecord.Entry entry : backup.files()) {
        action = "change " + entry.path();
        FileReplacer.replaceFile(
            getFile(entry), changes.findPendingContent(getFile(entry)).orElse(null));
      }
      action = "write " + directory.getIndexFile(backup.number());
      Files.move(journal, directory.getIndexFile(backup.number()), ATOMIC_MOVE);
    } catch (IOException e) {
      throw new LockstepException(
          "Cannot %s (%s). %s".formatted(action, e, rollBackAfterFailure(backup)), e);
    }
  }

  /** Rolls back the pending transaction, if there is one. It can be interrupted and repeated. */
  Optional<RollbackResult> rollBack() throws IOException {
    int number = directory.getLastNumber();
    BackupRecord backup;
    try {
      backup = BackupRecord.read(number, journal);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (LockstepException damaged) {
      // As the damaged index of the backup, it no longer blocks commands, and the copies are kept.
      Files.move(journal, directory.getIndexFile(number), ATOMIC_MOVE);
      throw new LockstepException(
          "A command was interrupted, and its journal is damaged. To restore the earlier files: ./lockstep undo "
              + number,
          damaged);
    }
    List<BackupRecord.Entry> editedFiles = new ArrayList<>();
    for (BackupRecord.Entry entry : backup.files().reversed()) {
      String digest = ContentDigest.computeDigest(getFile(entry));
      if (digest.equals(entry.digestAfter())) {
        FileReplacer.replaceFile(getFile(entry), directory.readCopy(number, entry));
      } else if (!digest.equals(entry.digestBefore())) {
        editedFiles.addFirst(entry);
      }
      FileReplacer.deleteTemporaryFile(getFile(entry));
    }
    if (editedFiles.isEmpty()) {
      Files.delete(journal);
      FileTrees.deleteRecursively(directory.getPath(number));
    } else {
      BackupRecord remainder =
          new BackupRecord(number, backup.command(), backup.time(), 0, false, editedFiles);
      FileReplacer.replaceFile(directory.getIndexFile(number), remainder.toJson());
      Files.delete(journal);
    }
    return Optional.of(new RollbackResult(backup, List.copyOf(editedFiles)));
  }

  private String rollBackAfterFailure(BackupRecord backup) {
    try {
      if (rollBack().isEmpty()) {
        FileTrees.deleteRecursively(directory.getPath(backup.number()));
      }
      return "No file was changed. Correct the cause and run the command again.";
    } catch (IOException e) {
      return "Your files are backed up, and the next command restores them. Correct the cause and run the command again.";
    }
  }

  private Path getFile(BackupRecord.Entry entry) {
    return FileTrees.resolveInside(directory.root(), entry.path());
  }
}
