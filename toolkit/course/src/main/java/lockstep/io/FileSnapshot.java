package lockstep.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The attributes and content hash of each file at its last poll. */
final class FileSnapshot {
  /** On a coarse file system, two writes within this interval can have the same timestamp. */
  private static final Duration TIMESTAMP_RESOLUTION = Duration.ofSeconds(3);

  private record FileAttributes(FileTime modifiedTime, long size, @Nullable Object fileKey) {}

  /**
   * The state of one file.
   *
   * @param stable whether a further write must change the attributes; until then each poll reads
   *     the content
   */
  private record FileState(
      FileAttributes attributes, int contentHash, Instant detectedAt, boolean stable) {

    boolean isSameVersion(FileState other) {
      return attributes.equals(other.attributes) && contentHash == other.contentHash;
    }
  }

  private final Map<Path, FileState> states = new HashMap<>();

  Set<Path> getFiles() {
    return Set.copyOf(states.keySet());
  }

  boolean isMissingOrEmpty(Path file) {
    FileState state = states.get(file);
    return state == null || state.attributes().size() == 0;
  }

  /** Polls {@code files} and returns those that were created, modified or deleted. */
  Set<Path> refresh(Collection<Path> files) {
    Set<Path> changedFiles = new TreeSet<>();
    for (Path file : files) {
      FileState previous = states.get(file);
      FileState current = states.compute(file, FileSnapshot::readState);
      if (previous == null
          ? current != null
          : current == null || !current.isSameVersion(previous)) {
        changedFiles.add(file);
      }
    }
    return changedFiles;
  }

  private static @Nullable FileState readState(Path file, @Nullable FileState previous) {
    try {
      BasicFileAttributes basic = Files.readAttributes(file, BasicFileAttributes.class);
      FileAttributes attributes =
          new FileAttributes(basic.lastModifiedTime(), basic.size(), basic.fileKey());
      Instant now = Instant.now();
      if (previous == null || !previous.attributes().equals(attributes)) {
        return new FileState(attributes, hashContent(file), now, false);
      }
      if (previous.stable()) {
        return previous;
      }
      boolean stable = now.isAfter(previous.detectedAt().plus(TIMESTAMP_RESOLUTION));
      return new FileState(attributes, hashContent(file), previous.detectedAt(), stable);
    } catch (IOException deletedOrLocked) {
      return null;
    }
  }

  private static int hashContent(Path file) throws IOException {
    return Arrays.hashCode(Files.readAllBytes(file));
  }
}
