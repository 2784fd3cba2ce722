package lockstep.grader.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lockstep.io.FileTrees;
import lockstep.io.FormatVersion;
import lockstep.io.LockstepException;
import lockstep.io.Sha256;
import lockstep.io.VersionedJson;

/**
 * Replaces the files of an output directory all together or not at all.
 *
 * <p>A manifest has the hash of each file that the last run wrote. Any other file is left alone or,
 * if an output needs its path, is moved to {@code replaced/}. So is an output that someone edited.
 */
public final class OutputTransaction {
  private static final String MANIFEST_FILE = ".lockstep-files.json";

  private final Path directory;
  private final Path stagingDirectory;
  private final Path backupDirectory;
  private final Map<String, String> previousHashes;
  private final Predicate<String> isUnlistedOutput;
  private final Map<String, String> hashes = new TreeMap<>();
  private final Set<String> changedPaths = new LinkedHashSet<>();
  private final Deque<UndoAction> undoActions = new ArrayDeque<>();

  /** The SHA-256 hash of each output, by its path in the output directory. */
  record FileManifest(int format, Map<String, String> files) {}

  private interface UndoAction {
    void run() throws IOException;
  }

  /**
   * Starts a transaction.
   *
   * @param release1Paths the outputs that exist if release 1.0, which has no manifest, wrote last
   */
  OutputTransaction(Path directory, Path workDirectory, List<String> release1Paths)
      throws IOException {
    this.directory = directory;
    stagingDirectory = workDirectory.resolve("new");
    backupDirectory = workDirectory.resolve("old");
    FileTrees.deleteRecursively(stagingDirectory);
    FileTrees.deleteRecursively(backupDirectory);
    Optional<FileManifest> manifest =
        VersionedJson.readIfExists(directory.resolve(MANIFEST_FILE), FileManifest.class);
    previousHashes = new TreeMap<>(manifest.map(FileManifest::files).orElse(Map.of()));
    if (manifest.isEmpty()) {
      for (String path : release1Paths) {
        previousHashes.put(path, hashFile(path));
      }
    }
    isUnlistedOutput =
        path ->
            path.equals(MANIFEST_FILE)
                || (manifest.isEmpty() && path.matches("(jplag|records)/.*"));
  }

  /** Stages a file. Files are replaced in the order in which they are staged. */
  public void stageFile(String path, byte[] content) throws IOException {
    String hash = Sha256.hash(content);
    hashes.put(path, hash);
    if (!hash.equals(hashFile(path))) {
      Path stagedFile = stagingDirectory.resolve(path);
      Files.createDirectories(Objects.requireNonNull(stagedFile.getParent()));
      Files.write(stagedFile, content);
      changedPaths.add(path);
    }
  }

  /**
   * Moves the staged files into the directory and deletes the outputs that were not staged again.
   *
   * @return a note for each file that was moved to {@code replaced/}
   * @throws LockstepException if a file cannot be replaced; all files then have their old content
   */
  List<String> commit() throws IOException {
    List<String> obsoletePaths =
        previousHashes.keySet().stream().filter(path -> !hashes.containsKey(path)).toList();
    stageFile(
        MANIFEST_FILE,
        VersionedJson.toBytes(new FileManifest(FormatVersion.CURRENT, new TreeMap<>(hashes))));
    Path root = directory.toAbsolutePath().normalize();
    List<String> paths = Stream.concat(changedPaths.stream(), obsoletePaths.stream()).toList();
    paths.forEach(path -> FileTrees.resolveInside(root, path));
    List<String> notes = new ArrayList<>();
    for (String path : paths) {
      try {
        replaceFile(path, notes);
      } catch (IOException e) {
        while (!undoActions.isEmpty()) {
          undoActions.pop().run();
        }
        throw createWriteError(directory.resolve(path), e);
      }
    }
    for (String path : obsoletePaths) {
      if (path.startsWith("jplag/")) {
        // JPlag warns about a student's directory that has no files.
        FileTrees.deleteWithEmptyParents(directory.resolve(path));
      }
    }
    return notes;
  }

  static LockstepException createWriteError(Path file, Exception cause) {
    return new LockstepException(
        file
            + " cannot be replaced. If it is open in a program such as Excel, close it; otherwise check that its path is writable."
            + " Then run the command again. No output file was changed.",
        cause);
  }

  private void replaceFile(String path, List<String> notes) throws IOException {
    Path file = directory.resolve(path);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      if (isUnlistedOutput.test(path) || hashFile(path).equals(previousHashes.get(path))) {
        // A copy, so that the file still exists if the process is killed before the next step.
        Path backup = backupDirectory.resolve(path);
        Files.createDirectories(Objects.requireNonNull(backup.getParent()));
        Files.copy(file, backup);
        if (changedPaths.contains(path)) {
          moveFile(stagingDirectory.resolve(path), file);
        } else {
          Files.delete(file);
        }
        undoActions.push(() -> moveFile(backup, file));
        return;
      }
      Path keptFile = findUnusedPath(path);
      moveFile(file, keptFile);
      undoActions.push(() -> moveFile(keptFile, file));
      notes.add(
          "%s is not the file that grade wrote, so it was moved to %s.".formatted(file, keptFile));
    }
    if (changedPaths.contains(path)) {
      moveFile(stagingDirectory.resolve(path), file);
      undoActions.push(() -> Files.delete(file));
    }
  }

  private Path findUnusedPath(String path) {
    return Stream.iterate(1, number -> number + 1)
        .map(number -> directory.resolve("replaced/" + number).resolve(path))
        .filter(candidate -> !Files.exists(candidate, LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  /** Returns an empty string if {@code path} is not a regular file. */
  private String hashFile(String path) throws IOException {
    Path file = directory.resolve(path);
    return Files.isRegularFile(file) ? Sha256.hash(Files.readAllBytes(file)) : "";
  }

  private static void moveFile(Path source, Path target) throws IOException {
    Files.createDirectories(Objects.requireNonNull(target.getParent()));
    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
