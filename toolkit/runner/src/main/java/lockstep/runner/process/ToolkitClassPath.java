package lockstep.runner.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lockstep.io.Sha256;

/** The class path of this JVM, which its workers also use. */
public final class ToolkitClassPath {
  private static final List<Path> ENTRIES =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(entry -> !entry.isEmpty())
          .map(entry -> Path.of(entry).toAbsolutePath().normalize())
          .filter(Files::exists)
          .toList();

  private ToolkitClassPath() {}

  public static List<Path> getEntries() {
    return ENTRIES;
  }

  /** Returns a cache key that changes when the JDK or a class path entry changes. */
  public static String computeVersion() {
    StringBuilder state = new StringBuilder(System.getProperty("java.home") + Runtime.version());
    for (Path entry : ENTRIES) {
      try (Stream<Path> files = Files.isDirectory(entry) ? Files.walk(entry) : Stream.of(entry)) {
        files
            .map(Path::toFile)
            .sorted()
            .forEach(file -> state.append(file).append(file.length()).append(file.lastModified()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return Sha256.hash(state.toString()).substring(0, 16);
  }

  static String toArgument() {
    return ENTRIES.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
