package lockstep.course.backup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import lockstep.io.FileTrees;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a user's file atomically and durably, and keeps its permissions and symbolic links. The
 * temporary file has a fixed name, so that a rollback can delete it after a kill.
 */
public final class FileReplacer {
  private static final String TEMPORARY_SUFFIX = ".lockstep-tmp";

  private FileReplacer() {}

  /**
   * Writes instead of copying, because Maven does not recompile a file with an old timestamp.
   *
   * @param content null to delete {@code file}
   */
  public static void replaceFile(Path file, byte @Nullable [] content) throws IOException {
    if (content == null) {
      FileTrees.deleteWithEmptyParents(file);
      return;
    }
    Path target = resolveLinks(file);
    Path temporaryFile = getTemporaryFile(target);
    Files.createDirectories(target.getParent());
    Files.write(temporaryFile, content, CREATE, TRUNCATE_EXISTING, WRITE, DSYNC);
    var posixView = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (posixView != null && !Files.notExists(target)) {
      Files.setPosixFilePermissions(temporaryFile, posixView.readAttributes().permissions());
    }
    Files.move(temporaryFile, target, ATOMIC_MOVE);
  }

  public static boolean isTemporaryFile(Path file) {
    return file.toString().endsWith(TEMPORARY_SUFFIX);
  }

  /** Deletes what an interrupted {@link #replaceFile} left, including new empty directories. */
  static void deleteTemporaryFile(Path file) throws IOException {
    FileTrees.deleteWithEmptyParents(getTemporaryFile(resolveLinks(file)));
  }

  private static Path getTemporaryFile(Path file) {
    return file.resolveSibling("." + file.getFileName() + TEMPORARY_SUFFIX);
  }

  private static Path resolveLinks(Path file) throws IOException {
    try {
      return file.toRealPath();
    } catch (NoSuchFileException e) {
      return file;
    }
  }
}
