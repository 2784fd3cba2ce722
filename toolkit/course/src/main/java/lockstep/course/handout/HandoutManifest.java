package lockstep.course.handout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import lockstep.course.CourseLayout;
import lockstep.course.backup.ContentDigest;
import lockstep.io.FileTrees;
import lockstep.io.FormatVersion;
import lockstep.io.VersionedJson;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code handout.json}: the digest of each file as it was handed out. An update
 * compares these digests to detect which files the student edited.
 *
 * @param parts one part per course module, and one named "shared" for all other files
 */
// An installed toolkit must be able to read the handout that upgrades it.
@JsonIgnoreProperties(ignoreUnknown = true)
public record HandoutManifest(int format, SortedMap<String, Part> parts) {
  public static final String FILE_NAME = "handout.json";
  static final String SHARED_PART = "shared";

  /**
   * A group of files that is updated as a unit.
   *
   * @param createdAt the creation time of the handout, in epoch milliseconds
   * @param digests the digest of each file, keyed by path
   * @param withheld null unless the part is a module with only some of its exercises
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Part(
      @JsonProperty("made") long createdAt,
      @JsonProperty("files") SortedMap<String, String> digests,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable WithheldContent withheld) {}

  /** Creates the manifest of a new handout from its file contents, keyed by path. */
  public static HandoutManifest of(
      Map<String, byte[]> files, Map<String, WithheldContent> withheldByModule, Instant createdAt) {
    SortedMap<String, Part> parts = new TreeMap<>();
    files.forEach(
        (path, content) ->
            parts
                .computeIfAbsent(
                    getPartName(path),
                    part ->
                        new Part(
                            createdAt.toEpochMilli(), new TreeMap<>(), withheldByModule.get(part)))
                .digests()
                .put(path, computeDigest(path, content)));
    return new HandoutManifest(FormatVersion.CURRENT, parts);
  }

  /**
   * Reads the manifest in {@code directory}.
   *
   * @return empty if the directory has no manifest
   * @throws LockstepException if the manifest is corrupt or has a newer format
   */
  public static Optional<HandoutManifest> readFrom(Path directory) throws IOException {
    return VersionedJson.readIfExists(directory.resolve(FILE_NAME), HandoutManifest.class);
  }

  /** Returns the digests of all parts, keyed by path. */
  public SortedMap<String, String> getAllDigests() {
    SortedMap<String, String> digests = new TreeMap<>();
    parts.values().forEach(part -> digests.putAll(part.digests()));
    return digests;
  }

  List<String> getModuleNames() {
    return parts.keySet().stream().filter(part -> !part.equals(SHARED_PART)).toList();
  }

  public byte[] toJson() throws IOException {
    return VersionedJson.toBytes(this);
  }

  /** Returns the current digest of a file in {@code directory}, which need not exist. */
  public static String computeDigest(Path directory, String path) throws IOException {
    return ContentDigest.readNormalized(FileTrees.resolveInside(directory, path))
        .map(content -> computeDigest(path, content))
        .orElse(ContentDigest.ABSENT);
  }

  /** Ignores the module list of the root pom.xml, because every update can extend it. */
  static String computeDigest(String path, byte[] content) {
    return ContentDigest.computeDigest(
        path.equals(CourseLayout.POM_FILE)
            ? PomEditor.withoutModules(new String(content, UTF_8)).getBytes(UTF_8)
            : content);
  }

  private static String getPartName(String path) {
    return path.matches("module-[^/]*/.*") ? path.substring(0, path.indexOf('/')) : SHARED_PART;
  }
}
