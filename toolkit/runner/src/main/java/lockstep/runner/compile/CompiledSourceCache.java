package lockstep.runner.compile;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import lockstep.io.AtomicFileWriter;
import lockstep.io.Sha256;
import lockstep.runner.process.WorkerMessage;

/**
 * An LRU cache of the compiled versions of a module's sources, in memory and on disk. An I/O error
 * counts as a cache miss.
 */
final class CompiledSourceCache {
  private static final int MAX_VERSIONS_PER_SOURCE = 12;
  private static final int MAX_SOURCES = 500;

  private final Path directory;
  private final String toolkitVersion;
  private final boolean writable;
  private final LinkedHashMap<String, List<CompiledSource>> versionsByPath =
      new LinkedHashMap<>(64, 0.75f, true);

  CompiledSourceCache(Path directory, String toolkitVersion, boolean writable) {
    this.directory = directory;
    this.toolkitVersion = toolkitVersion;
    this.writable = writable;
  }

  /**
   * Returns the most recently used version that has {@code sourceHash} and matches {@code filter}.
   */
  synchronized Optional<CompiledSource> findVersion(
      String path, String sourceHash, Predicate<CompiledSource> filter) {
    List<CompiledSource> versions = getVersions(path);
    for (int i = 0; i < versions.size(); i++) {
      if (versions.get(i).sourceHash().equals(sourceHash) && filter.test(versions.get(i))) {
        versions.addFirst(versions.remove(i));
        return Optional.of(versions.getFirst());
      }
    }
    return Optional.empty();
  }

  synchronized void addVersion(String path, CompiledSource compiledSource) {
    List<CompiledSource> versions = getVersions(path);
    versions.addFirst(compiledSource);
    if (versions.size() > MAX_VERSIONS_PER_SOURCE) {
      versions.removeLast();
    }
    if (writable) {
      writeVersions(path, versions);
    }
  }

  private List<CompiledSource> getVersions(String path) {
    List<CompiledSource> versions = versionsByPath.computeIfAbsent(path, this::readVersions);
    if (versionsByPath.size() > MAX_SOURCES) {
      versionsByPath.pollFirstEntry();
    }
    return versions;
  }

  private List<CompiledSource> readVersions(String path) {
    List<CompiledSource> versions = new ArrayList<>();
    try {
      DataInputStream in =
          new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(getCacheFile(path))));
      while (in.available() > 0) {
        WorkerMessage message = WorkerMessage.readFrom(in);
        if (message.getKind().equals(toolkitVersion)) {
          versions.add(CompiledSource.readFrom(message));
        }
      }
      return versions;
    } catch (IOException notCached) {
      return new ArrayList<>();
    }
  }

  private boolean writeVersions(String path, List<CompiledSource> versions) {
    try {
      AtomicFileWriter.write(
          getCacheFile(path),
          out -> {
            for (CompiledSource compiledSource : versions) {
              compiledSource
                  .addTo(new WorkerMessage(toolkitVersion))
                  .writeTo(new DataOutputStream(out));
            }
          });
      return true;
    } catch (IOException readOnly) {
      return false;
    }
  }

  private Path getCacheFile(String path) {
    return directory.resolve(Sha256.hash(path).substring(0, 20));
  }
}
