package lockstep.course.backup;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import lockstep.io.FormatVersion;
import lockstep.io.VersionedJson;

/**
 * The metadata of one backup: the files that one command created, replaced or deleted.
 *
 * @param restoredBackupNumber the number of the backup that the command restored, or 0 if the
 *     command was not {@code undo}
 * @param automatic whether {@code undo} without a number restores this backup; false for an undo
 *     that overwrote only content stored in other backups, so that repeated undos go further back
 */
public record BackupRecord(
    int number,
    String command,
    Instant time,
    int restoredBackupNumber,
    boolean automatic,
    List<Entry> files) {

  /** A path relative to the course root, with its digest before and after the command. */
  public record Entry(
      String path,
      @JsonProperty("before") String digestBefore,
      @JsonProperty("after") String digestAfter) {}

  /** The content of {@code backup.json}. The backup number is the name of its directory. */
  private record StoredIndex(
      int format,
      String command,
      @JsonProperty("time") long epochSecond,
      @JsonProperty("reverses") int restoredBackupNumber,
      boolean automatic,
      List<Entry> files) {}

  static BackupRecord read(int number, Path indexFile) throws IOException {
    StoredIndex index = VersionedJson.read(indexFile, StoredIndex.class);
    return new BackupRecord(
        number,
        index.command(),
        Instant.ofEpochSecond(index.epochSecond()),
        index.restoredBackupNumber(),
        index.automatic(),
        index.files());
  }

  byte[] toJson() throws IOException {
    return VersionedJson.toBytes(
        new StoredIndex(
            FormatVersion.CURRENT,
            command,
            time.getEpochSecond(),
            restoredBackupNumber,
            automatic,
            files));
  }
}
