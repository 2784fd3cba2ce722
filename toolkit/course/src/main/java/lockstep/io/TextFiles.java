package lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads UTF-8 text files. */
public final class TextFiles {
  private TextFiles() {}

  /**
   * Reads a file and {@linkplain #normalize normalizes} its text.
   *
   * @throws LockstepException if {@code file} is missing or unreadable
   */
  public static String read(Path file) {
    try {
      return normalize(new String(Files.readAllBytes(file), UTF_8));
    } catch (NoSuchFileException e) {
      throw new LockstepException(file + " is missing.", e);
    } catch (IOException e) {
      throw new LockstepException("Cannot read " + file + ": " + e, e);
    }
  }

  /**
   * Recursively reads the files whose names end with {@code suffix}. Skips {@linkplain
   * IgnoredFiles#isMetadata metadata} and files that are deleted during the scan.
   *
   * @return the contents by path relative to {@code directory}; empty if it does not exist
   */
  public static SortedMap<String, byte[]> readTree(Path directory, String suffix) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(
            directory, entry -> !IgnoredFiles.isMetadata(entry.getFileName().toString()))) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (Files.isDirectory(entry)) {
          readTree(entry, suffix).forEach((path, bytes) -> files.put(name + "/" + path, bytes));
        } else if (name.endsWith(suffix)) {
          readBytesIfExists(entry).ifPresent(bytes -> files.put(name, bytes));
        }
      }
      return files;
    } catch (NoSuchFileException e) {
      return files;
    } catch (IOException e) {
      throw new LockstepException("Cannot read " + directory + ": " + e, e);
    }
  }

  /** Removes a byte order mark and converts CRLF to LF. */
  public static String normalize(String text) {
    return text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n");
  }

  /** Returns the path of {@code file} relative to {@code directory}, with forward slashes. */
  public static String toRelativePath(Path directory, Path file) {
    return directory.relativize(file).toString().replace('\\', '/');
  }

  private static Optional<byte[]> readBytesIfExists(Path file) throws IOException {
    try {
      return Optional.of(Files.readAllBytes(file));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }
}
