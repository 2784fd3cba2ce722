package lockstep.course.backup;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.course.CourseLayout;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;
import org.jspecify.annotations.Nullable;

/**
 * The directory {@code .lockstep/backups}. Backup N has its index in {@code N/backup.json} and its
 * file copies under {@code N/files}.
 *
 * @param root the course root
 */
record BackupDirectory(Path root) {
  Path getPath() {
    return root.resolve(CourseLayout.STATE_DIRECTORY).resolve("backups");
  }

  Path getPath(int number) {
    return getPath().resolve(Integer.toString(number));
  }

  Path getIndexFile(int number) {
    return getPath(number).resolve("backup.json");
  }

  Path getCopyPath(int number, String path) {
    return FileTrees.resolveInside(getPath(number).resolve("files"), path);
  }

  /** Returns the content from before the command, or null if the file did not exist. */
  byte @Nullable [] readCopy(int number, BackupRecord.Entry entry) throws IOException {
    return entry.digestBefore().equals(ContentDigest.ABSENT)
        ? null
        : Files.readAllBytes(getCopyPath(number, entry.path()));
  }

  /** Returns 0 if there is no backup. */
  int getLastNumber() throws IOException {
    return listNumbers().stream().reduce(0, Math::max);
  }

  List<Integer> listNumbers() throws IOException {
    List<Integer> numbers = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(getPath())) {
      for (Path child : children) {
        String name = child.getFileName().toString();
        if (name.matches("[1-9]\\d{0,8}")) {
          numbers.add(Integer.valueOf(name));
        }
      }
    } catch (NoSuchFileException e) {
      return List.of();
    }
    numbers.sort(null);
    return numbers;
  }

  /**
   * Reads an index. If it is damaged, the record is reconstructed from the file copies.
   *
   * @return empty if there is no index, because the command changed no file
   */
  Optional<BackupRecord> readBackup(int number) throws IOException {
    try {
      return Optional.of(BackupRecord.read(number, getIndexFile(number)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (LockstepException damaged) {
      return Optional.of(reconstructRecord(number));
    }
  }

  /** Returns why an existing index cannot be parsed, or empty if it is valid. */
  Optional<String> findIndexError(int number) throws IOException {
    try {
      BackupRecord.read(number, getIndexFile(number));
      return Optional.empty();
    } catch (LockstepException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private BackupRecord reconstructRecord(int number) throws IOException {
    List<BackupRecord.Entry> entries = new ArrayList<>();
    boolean differsFromFiles = false;
    Path copies = getPath(number).resolve("files");
    for (Map.Entry<String, byte[]> copy : TextFiles.readTree(copies, "").entrySet()) {
      String digest = ContentDigest.computeDigest(copy.getValue());
      entries.add(new BackupRecord.Entry(copy.getKey(), digest, digest));
      differsFromFiles |= !digest.equals(ContentDigest.computeDigest(root.resolve(copy.getKey())));
    }
    Instant time = Files.getLastModifiedTime(getIndexFile(number)).toInstant();
    return new BackupRecord(number, "unknown command", time, 0, differsFromFiles, entries);
  }
}
