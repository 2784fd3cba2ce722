package lockstep.io;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Writes zip archives. Entry names use forward slashes and are stored as given. */
public final class ZipWriter {
  /** Adds the entries of an archive. */
  @FunctionalInterface
  public interface EntrySource {
    void addEntries(ZipWriter writer) throws IOException;
  }

  private final ZipOutputStream zip;
  private final Set<String> entryNames = new HashSet<>();
  private final Set<String> executableNames = new HashSet<>();

  private ZipWriter(ZipOutputStream zip) {
    this.zip = zip;
  }

  /** Creates or replaces {@code zipFile} atomically. Entries are streamed to disk. */
  public static void write(Path zipFile, EntrySource entries) throws IOException {
    AtomicFileWriter.replaceFile(
        zipFile,
        temporaryFile -> {
          ZipWriter writer = writeEntries(Files.newOutputStream(temporaryFile), entries);
          if (!writer.executableNames.isEmpty()) {
            writer.setPermissions(temporaryFile);
          }
        });
  }

  /** Creates an archive in memory from file contents by entry name. */
  public static byte[] toBytes(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writeEntries(bytes, writer -> writer.addFiles(files));
    return bytes.toByteArray();
  }

  /** Like {@link #toBytes}, with a fixed modification time, so equal files give equal bytes. */
  public static byte[] toReproducibleBytes(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writeEntries(
        bytes,
        writer -> {
          for (Map.Entry<String, byte[]> file : files.entrySet()) {
            ZipEntry entry = new ZipEntry(file.getKey());
            entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
            writer.zip.putNextEntry(entry);
            writer.zip.write(file.getValue());
          }
        });
    return bytes.toByteArray();
  }

  /**
   * Prevents a command from overwriting a file that it did not create.
   *
   * @param markerFileName a file that every archive of the command has, in its root or in a
   *     top-level directory
   * @throws LockstepException if {@code zipFile} exists and is not an archive with that file
   */
  public static void requireReplaceable(Path zipFile, String markerFileName) throws IOException {
    if (Files.exists(zipFile) && !containsMarker(zipFile, markerFileName)) {
      throw new LockstepException(
          zipFile + " exists and this command did not make it. Choose another name with --out.");
    }
  }

  public void addFile(String name, byte[] content) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(content);
    entryNames.add(name);
  }

  public void addFiles(Map<String, byte[]> files) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      addFile(file.getKey(), file.getValue());
    }
  }

  /** Adds a file with the POSIX permissions {@code rwxr-xr-x}. */
  public void addExecutable(String name, byte[] content) throws IOException {
    addFile(name, content);
    executableNames.add(name);
  }

  /** Writes the archive and closes {@code out}. */
  private static ZipWriter writeEntries(OutputStream out, EntrySource entries) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out))) {
      ZipWriter writer = new ZipWriter(zip);
      entries.addEntries(writer);
      return writer;
    }
  }

  // ZipOutputStream cannot store permissions; the zip file system can.
  private void setPermissions(Path zipFile) throws IOException {
    try (FileSystem archive =
        FileSystems.newFileSystem(zipFile, Map.of("enablePosixFileAttributes", true))) {
      for (String name : entryNames) {
        String permissions = executableNames.contains(name) ? "rwxr-xr-x" : "rw-r--r--";
        Files.setPosixFilePermissions(
            archive.getPath(name), PosixFilePermissions.fromString(permissions));
      }
    }
  }

  private static boolean containsMarker(Path zipFile, String markerFileName) throws IOException {
    if (!Files.isRegularFile(zipFile)) {
      return false;
    }
    Pattern marker = Pattern.compile("([^/]+/)?" + Pattern.quote(markerFileName));
    try (ZipFile archive = new ZipFile(zipFile.toFile())) {
      return archive.stream().map(ZipEntry::getName).anyMatch(marker.asMatchPredicate());
    } catch (ZipException notAZip) {
      return false;
    }
  }
}
