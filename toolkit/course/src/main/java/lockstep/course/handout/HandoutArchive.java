package lockstep.course.handout;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import lockstep.course.CourseLayout;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/**
 * The manifest and files of a handout, read from a zip file or a directory.
 *
 * @param files the content of each file, keyed by its path relative to the handout root
 */
public record HandoutArchive(HandoutManifest manifest, Map<String, byte[]> files) {
  private static final long MAX_TOTAL_BYTES = 200_000_000;
  private static final Pattern RESERVED_PATH = Pattern.compile("(?i)\\.(git|lockstep)(/.*)?");

  /**
   * Reads a handout into memory.
   *
   * @param source a zip file or a directory
   * @throws LockstepException if {@code source} is not a complete handout
   */
  public static HandoutArchive read(Path source) throws IOException {
    if (Files.isDirectory(source)) {
      return read(source, source.toRealPath());
    }
    try (FileSystem zip = openZip(source)) {
      return read(source, findHandoutRoot(zip.getPath("/")));
    }
  }

  private static FileSystem openZip(Path zipFile) throws IOException {
    try {
      return FileSystems.newFileSystem(zipFile);
    } catch (ZipException | ProviderNotFoundException e) {
      throw new LockstepException(zipFile + " is not a zip file, or is truncated.", e);
    }
  }

  /** Returns the top-level directory that contains the manifest, or else {@code zipRoot}. */
  private static Path findHandoutRoot(Path zipRoot) throws IOException {
    try (Stream<Path> manifests =
        Files.find(zipRoot, 2, (file, attributes) -> file.endsWith(HandoutManifest.FILE_NAME))) {
      return manifests
          .min(Comparator.comparingInt(Path::getNameCount))
          .map(Path::getParent)
          .orElse(zipRoot);
    }
  }

  private static HandoutArchive read(Path source, Path directory) throws IOException {
    String missingManifestMessage =
        source + " is not a handout: it has no " + HandoutManifest.FILE_NAME + ".";
    HandoutManifest manifest =
        HandoutManifest.readFrom(directory)
            .orElseThrow(() -> new LockstepException(missingManifestMessage));
    Map<String, byte[]> files = new HashMap<>();
    long totalBytes = 0;
    for (String path : manifest.getAllDigests().keySet()) {
      Path file = FileTrees.resolveInside(directory, path);
      if (RESERVED_PATH.matcher(TextFiles.toRelativePath(directory, file)).matches()) {
        throw new LockstepException(source + " contains the reserved path " + path + ".");
      }
      if (!Files.isRegularFile(file)) {
        throw new LockstepException(source + " is incomplete: " + path + " is missing.");
      }
      totalBytes += Files.size(file);
      if (totalBytes > MAX_TOTAL_BYTES) {
        throw new LockstepException(source + " exceeds the handout size limit of 200 MB.");
      }
      files.put(path, Files.readAllBytes(file));
    }
    return new HandoutArchive(manifest, files);
  }

  /**
   * Returns the content to install at {@code path}. For an exercise file this is its starter, even
   * if the working file in the handout was modified.
   */
  byte[] getContentToInstall(String path) {
    return Objects.requireNonNull(files.get(isExerciseFile(path) ? getStarterPath(path) : path));
  }

  /** Checks for a starter file instead of parsing exercises.toml, whose format may be newer. */
  boolean isExerciseFile(String path) {
    return path.contains("/") && files.containsKey(getStarterPath(path));
  }

  static String getStarterPath(String path) {
    return path.replaceFirst("/", "/" + CourseLayout.STARTERS_DIRECTORY + "/");
  }
}
