package lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipWriterTest {
  private static final byte[] CONTENT = "content".getBytes(UTF_8);

  @TempDir Path directory;

  @Test
  void storesContentAndExecutablePermission() throws IOException {
    Path zipFile = directory.resolve("new/out.zip");

    ZipWriter.write(
        zipFile,
        writer -> {
          writer.addExecutable("course/lockstep", CONTENT);
          writer.addFile("course/README.md", CONTENT);
        });

    try (FileSystem archive =
        FileSystems.newFileSystem(zipFile, Map.of("enablePosixFileAttributes", true))) {
      Path launcher = archive.getPath("course/lockstep");
      Path readme = archive.getPath("course/README.md");
      assertThat(Files.readAllBytes(launcher)).isEqualTo(CONTENT);
      assertThat(Files.readAllBytes(readme)).isEqualTo(CONTENT);
      assertThat(Files.getPosixFilePermissions(launcher)).contains(OTHERS_EXECUTE);
      assertThat(Files.getPosixFilePermissions(readme)).doesNotContain(OTHERS_EXECUTE);
    }
  }

  @Test
  void failedWriteKeepsExistingFileAndLeavesNoTemporaryFile() throws IOException {
    Path zipFile = Files.write(directory.resolve("out.zip"), CONTENT);
    ZipWriter.EntrySource failingEntries =
        writer -> {
          writer.addFile("first", CONTENT);
          throw new IOException("disk full");
        };

    assertThatThrownBy(() -> ZipWriter.write(zipFile, failingEntries)).hasMessage("disk full");

    assertThat(zipFile).hasBinaryContent(CONTENT);
    assertThat(directory.toFile().list()).containsExactly("out.zip");
  }

  @Test
  void onlyAnArchiveWithTheMarkerFileIsReplaceable() throws IOException {
    Path zipFile = directory.resolve("out.zip");
    Files.write(zipFile, ZipWriter.toBytes(Map.of("course/marker.json", CONTENT)));
    Path textFile = Files.write(directory.resolve("notes.txt"), CONTENT);

    assertThatCode(() -> ZipWriter.requireReplaceable(zipFile, "marker.json"))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> ZipWriter.requireReplaceable(zipFile, "other.json"))
        .hasMessageContaining("out.zip exists");
    assertThatThrownBy(() -> ZipWriter.requireReplaceable(textFile, "marker.json"))
        .hasMessageContaining("notes.txt exists");
  }
}
