package lockstep.course.backup;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/**
 * Applies every change to a user's files, after backing them up. A command changes either all of
 * its files or none; see {@link FileTransaction}. Committed backups are never deleted.
 */
public final class BackupStore {
  private final Path root;
  private final BackupDirectory directory;
  private final FileTransaction transaction;

  public BackupStore(Path root) {
    this.root = root;
    directory = new BackupDirectory(root);
    transaction = new FileTransaction(directory);
  }

  /**
   * Backs up the files that {@code changes} modifies, then applies the changes.
   *
   * @param command the command line to show in {@code undo --list}
   * @return the new backup, or empty if no file was modified
   * @throws LockstepException if a file cannot be changed
   */
  public Optional<BackupRecord> applyChanges(String command, ChangeSet changes) throws IOException {
    return applyChanges(command, changes, 0);
  }

  /** Rolls back a command that was killed. Call this before reading the user's files. */
  public Optional<RollbackResult> rollBackInterruptedCommand() throws IOException {
    if (!transaction.isPending()) {
      return Optional.empty();
    }
    try (FileChannel lockChannel = openLockFile()) {
      lockChannel.lock();
      return transaction.rollBack();
    }
  }

  /**
   * Restores the files of {@code backup}.
   *
   * @return the backup of the overwritten files, or empty if no file was modified
   */
  public Optional<BackupRecord> restoreBackup(BackupRecord backup) throws IOException {
    ChangeSet changes = new ChangeSet();
    for (BackupRecord.Entry file : backup.files()) {
      Path target = FileTrees.resolveInside(root, file.path());
      byte[] content = directory.readCopy(backup.number(), file);
      if (content == null) {
        changes.delete(target);
      } else {
        changes.write(target, content);
      }
    }
    return applyChanges("undo " + backup.number(), changes, backup.number())
        .filter(replaced -> !replaced.files().isEmpty());
  }

  /**
   * Returns the backup that {@code undo} without a number restores, if there is one.
   *
   * @throws LockstepException if that backup's index is damaged, unless it is merely empty, which a
   *     full disk or a crash causes
   */
  public Optional<BackupRecord> findNextToUndo() throws IOException {
    Set<Integer> restoredNumbers = new HashSet<>();
    for (BackupRecord backup : listBackups().reversed()) {
      if (backup.automatic() && !restoredNumbers.contains(backup.number())) {
        Optional<String> error = findIndexError(backup);
        if (error.isPresent() && Files.size(directory.getIndexFile(backup.number())) > 0) {
          throw new LockstepException(
              "%s\nTo restore the file copies of this backup anyway: ./lockstep undo %d"
                  .formatted(error.get(), backup.number()));
        }
        return Optional.of(backup);
      }
      restoredNumbers.add(backup.restoredBackupNumber());
    }
    return Optional.empty();
  }

  /** Returns all backups, oldest first. One with a damaged index lists only its file copies. */
  public List<BackupRecord> listBackups() throws IOException {
    List<BackupRecord> backups = new ArrayList<>();
    for (int number : directory.listNumbers()) {
      directory.readBackup(number).ifPresent(backups::add);
    }
    return backups;
  }

  /** Returns why the index of {@code backup} cannot be parsed, or empty if it is valid. */
  public Optional<String> findIndexError(BackupRecord backup) throws IOException {
    return directory.findIndexError(backup.number());
  }

  private Optional<BackupRecord> applyChanges(
      String command, ChangeSet changes, int restoredBackupNumber) throws IOException {
    try (FileChannel lockChannel = openLockFile()) {
      lockChannel.lock();
      if (transaction.rollBack().isPresent()) {
        throw new LockstepException(
            "Another command was interrupted and has been rolled back. Run this command again.");
      }
      List<BackupRecord.Entry> entries = listModifiedFiles(changes);
      if (entries.isEmpty() && restoredBackupNumber == 0) {
        return Optional.empty();
      }
      boolean automatic = restoredBackupNumber == 0 || containsUnsavedContent(entries);
      BackupRecord backup =
          new BackupRecord(
              directory.getLastNumber() + 1,
              command,
              Instant.now(),
              restoredBackupNumber,
              automatic,
              entries);
      transaction.execute(backup, changes);
      return Optional.of(backup);
    }
  }

  private FileChannel openLockFile() throws IOException {
    Files.createDirectories(directory.getPath());
    return FileChannel.open(directory.getPath().resolve("lock"), CREATE, WRITE);
  }

  private List<BackupRecord.Entry> listModifiedFiles(ChangeSet changes) throws IOException {
    List<BackupRecord.Entry> entries = new ArrayList<>();
    for (Path file : changes.getFiles()) {
      String path = TextFiles.toRelativePath(root, file);
      String digest = ContentDigest.computeDigest(file);
      String newDigest = changes.computeNewDigest(file);
      if (digest.equals(newDigest)) {
        continue;
      }
      // A rename would replace a read-only file on POSIX systems, and fail on Windows.
      if (!digest.equals(ContentDigest.ABSENT) && !Files.isWritable(file)) {
        throw new LockstepException(
            path
                + " is read-only. No file was changed. Make it writable and run the command again.");
      }
      entries.add(new BackupRecord.Entry(path, digest, newDigest));
    }
    // The launchers change last, because an older launcher cannot recover from a mixed toolkit.
    entries.sort(Comparator.comparing(entry -> !entry.path().contains("/")));
    return entries;
  }

  private boolean containsUnsavedContent(List<BackupRecord.Entry> entries) throws IOException {
    Set<List<String>> knownVersions = new HashSet<>();
    for (BackupRecord backup : listBackups()) {
      for (BackupRecord.Entry file : backup.files()) {
        knownVersions.add(List.of(file.path(), file.digestBefore()));
        knownVersions.add(List.of(file.path(), file.digestAfter()));
      }
    }
    return entries.stream()
        .filter(file -> !file.digestBefore().equals(ContentDigest.ABSENT))
        .anyMatch(file -> !knownVersions.contains(List.of(file.path(), file.digestBefore())));
  }
}
