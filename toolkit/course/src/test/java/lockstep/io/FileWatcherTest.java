package lockstep.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FileWatcherTest {
  @TempDir Path directory;

  @Test
  @Timeout(120)
  void reportsCreatedAndDeletedFilesButNotIgnoredFiles() throws Exception {
    Path deleted = Files.writeString(directory.resolve("Deleted.java"), "class Deleted {}");
    Files.writeString(directory.resolve("Unchanged.java"), "class Unchanged {}");
    FileWatcher watcher = new FileWatcher(List.of(directory));

    Files.delete(deleted);
    Path created = Files.writeString(directory.resolve("Created.java"), "class Created {}");
    Files.writeString(directory.resolve("Created.java~"), "backup");
    Files.writeString(directory.resolve(".DS_Store"), "metadata");

    assertThat(watcher.awaitChanges()).containsExactlyInAnyOrder(created, deleted);
  }

  @Test
  void writeThatKeepsSizeAndTimestampIsDetectedOnce() throws IOException {
    Path file = Files.writeString(directory.resolve("Person.java"), "version + 1");
    FileTime modifiedTime = Files.getLastModifiedTime(file);
    FileSnapshot snapshot = new FileSnapshot();
    snapshot.refresh(List.of(file));

    Files.setLastModifiedTime(Files.writeString(file, "version + 2"), modifiedTime);

    assertThat(snapshot.refresh(List.of(file))).containsExactly(file);
    assertThat(snapshot.refresh(List.of(file))).isEmpty();
  }
}
