package lockstep.io;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** Lists, resolves and deletes files in a directory tree. */
public final class FileTrees {
  private FileTrees() {}

  /**
   * Lists the regular files under {@code root} that are not {@linkplain IgnoredFiles#isIgnored
   * ignored}. Symbolic links are followed.
   *
   * @param root a directory or a single file
   * @return the sorted paths; empty if {@code root} does not exist
   */
  public static List<Path> listFiles(Path root) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            return directory.equals(root) || !isIgnored(directory)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !isIgnored(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        });
    files.sort(null);
    return files;
  }

  /**
   * Resolves a path that was read from a stored file.
   *
   * @param root a normalized path
   * @throws LockstepException if the result is {@code root} itself or is outside it
   */
  public static Path resolveInside(Path root, String relativePath) {
    Path file = root.resolve(relativePath).normalize();
    if (!file.startsWith(root) || file.equals(root)) {
      throw new LockstepException(relativePath + " is not a path inside the course.");
    }
    return file;
  }

  /** Deletes {@code file} if it exists, and then each parent directory that is empty. */
  public static void deleteWithEmptyParents(Path file) throws IOException {
    Files.deleteIfExists(file);
    for (Path directory = file.getParent(); directory != null; directory = directory.getParent()) {
      if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
        try {
          Files.delete(directory);
        } catch (IOException notEmptyOrInUse) {
          return;
        }
      } else if (!Files.notExists(directory, LinkOption.NOFOLLOW_LINKS)) {
        return;
      }
    }
  }

  /** Deletes {@code directory} and its contents if it exists. Symbolic links are not followed. */
  public static void deleteRecursively(Path directory) throws IOException {
    if (Files.exists(directory)) {
      try (Stream<Path> paths = Files.walk(directory)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }

  private static boolean isIgnored(Path path) {
    return IgnoredFiles.isIgnored(path.getFileName().toString());
  }
}
