package lockstep.grader.overrides;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/** Finds the overrides files of a run, including those that earlier runs were given. */
public final class OverrideFiles {
  public static final String DEFAULT_FILE = "overrides.csv";

  private final Path outputDirectory;
  private final Set<Path> files = new LinkedHashSet<>();
  private final List<Path> missingFiles = new ArrayList<>();

  /**
   * Collects the files named {@code overrides*.csv} in {@code outputDirectory}, and the others.
   *
   * @param storedPaths the result of {@link #readInto} in the last run
   */
  public OverrideFiles(Path outputDirectory, List<String> storedPaths, List<Path> requestedFiles)
      throws IOException {
    this.outputDirectory = toAbsolutePath(outputDirectory);
    try (Stream<Path> entries = Files.list(this.outputDirectory)) {
      entries
          .filter(entry -> String.valueOf(entry.getFileName()).matches("(?i)overrides.*\\.csv"))
          .sorted()
          .forEach(files::add);
    }
    for (String storedPath : storedPaths) {
      Path file = this.outputDirectory.resolve(storedPath);
      (Files.exists(file) ? files : missingFiles).add(file);
    }
    requestedFiles.forEach(file -> files.add(toAbsolutePath(file)));
  }

  /**
   * Adds all files to {@code table}.
   *
   * @return the paths to store for the next run; those in the output directory are relative to it
   * @throws LockstepException if a file is invalid, or if overrides would be lost with a missing
   *     file
   */
  public List<String> readInto(OverrideTable table) throws IOException {
    for (Path file : files) {
      table.addFile(file);
    }
    List<String> removedOverrides = table.describeRemovedOverrides();
    if (!missingFiles.isEmpty() && !removedOverrides.isEmpty()) {
      throw new LockstepException(
          "%s is missing, and the last run used its overrides (such as %s). Restore the file, or pass its path to --forget."
              .formatted(missingFiles.getFirst(), removedOverrides.getFirst()));
    }
    return files.stream()
        .filter(file -> !outputDirectory.equals(file.getParent()) || table.hasOverridesFrom(file))
        .map(
            file ->
                file.startsWith(outputDirectory)
                    ? TextFiles.toRelativePath(outputDirectory, file)
                    : file.toString())
        .toList();
  }

  private static Path toAbsolutePath(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
