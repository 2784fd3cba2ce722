package lockstep.course.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import org.jspecify.annotations.Nullable;

/** Pending file writes and deletions. Only {@link BackupStore#applyChanges} applies them. */
public final class ChangeSet {
  private final Map<Path, byte @Nullable []> contents = new LinkedHashMap<>();

  public ChangeSet write(Path file, byte[] content) {
    contents.put(file, content);
    return this;
  }

  public ChangeSet write(Path file, String text) {
    return write(file, text.getBytes(UTF_8));
  }

  public ChangeSet copy(Path source, Path target) throws IOException {
    return write(target, Files.readAllBytes(source));
  }

  /**
   * Replaces the working files of {@code exercise} with one version, such as {@code
   * ExerciseFile::starter}. Files of its directory that this version does not have are deleted.
   */
  public ChangeSet replaceFiles(
      ExerciseDefinition exercise, Function<ExerciseFile, Path> versionSelector)
      throws IOException {
    exercise.listOwnedFiles().forEach(file -> delete(file.workingCopy()));
    for (ExerciseFile file : exercise.listFilesOf(versionSelector)) {
      copy(versionSelector.apply(file), file.workingCopy());
    }
    return this;
  }

  public ChangeSet delete(Path file) {
    contents.put(file, null);
    return this;
  }

  /** Returns the content to be written to {@code file}, or empty if no write is pending. */
  public Optional<byte[]> findPendingContent(Path file) {
    return Optional.ofNullable(contents.get(file));
  }

  Set<Path> getFiles() {
    return contents.keySet();
  }

  String computeNewDigest(Path file) {
    byte[] content = contents.get(file);
    return content == null ? ContentDigest.ABSENT : ContentDigest.computeDigest(content);
  }
}
