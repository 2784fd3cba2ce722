package lockstep.course.handout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.io.TextFiles;

/**
 * What a handout of single exercises omits from a module. An update keeps that content, whereas it
 * deletes files that the instructor has removed.
 *
 * @param exerciseOrder the ids of all exercises of the module, including the omitted ones
 * @param pathHashes identify the omitted files without disclosing their names
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record WithheldContent(List<String> exerciseOrder, List<String> pathHashes) {
  private static final Pattern EXERCISE_START = Pattern.compile("(?=\n\\[\\[exercise]]\n)");

  /** Creates an instance for {@code paths}, which are relative to the handout root. */
  public static WithheldContent of(CourseModule module, Collection<String> paths) {
    return new WithheldContent(
        module.exercises().stream().map(ExerciseDefinition::id).toList(),
        paths.stream().map(HandoutOriginals::hashPath).sorted().toList());
  }

  boolean containsFile(String path) {
    return pathHashes.contains(HandoutOriginals.hashPath(path));
  }

  /** Adds to a generated {@code exercises.toml} the withheld exercises that an older one has. */
  byte[] mergeManifests(byte[] newerManifest, byte[] olderManifest) {
    List<String> tables = new ArrayList<>(splitManifest(newerManifest));
    StringBuilder merged = new StringBuilder(tables.getFirst());
    tables.addAll(splitManifest(olderManifest));
    for (String id : exerciseOrder) {
      tables.stream()
          .filter(table -> table.startsWith("\n[[exercise]]\nid = \"" + id + "\"\n"))
          .findFirst()
          .ifPresent(merged::append);
    }
    return merged.toString().getBytes(UTF_8);
  }

  private static List<String> splitManifest(byte[] manifest) {
    return List.of(EXERCISE_START.split(TextFiles.normalize(new String(manifest, UTF_8))));
  }
}
