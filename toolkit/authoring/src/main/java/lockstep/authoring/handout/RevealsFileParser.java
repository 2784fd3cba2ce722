package lockstep.authoring.handout;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/**
 * Parses {@code reveals.toml}, in which an author lists the files that paraphrase a solution. Token
 * comparison cannot detect those.
 */
final class RevealsFileParser {
  private RevealsFileParser() {}

  /**
   * Returns the disclosures that {@code module} declares, or an empty list if it has no such file.
   */
  static List<SolutionDisclosure> readDisclosures(CourseModule module, Course course) {
    Path revealsFile = module.solutionsDirectory().resolve("reveals.toml");
    List<SolutionDisclosure> disclosures = new ArrayList<>();
    if (!Files.exists(revealsFile)) {
      return disclosures;
    }
    try {
      JsonNode entries = new TomlMapper().readTree(TextFiles.read(revealsFile));
      for (var entry : entries.properties()) {
        Path file = module.directory().resolve(entry.getValue().asText());
        if (!Files.isRegularFile(file)) {
          throw new LockstepException(
              "expected a quoted exercise id and a file of the module, but found %s = %s."
                  .formatted(entry.getKey(), entry.getValue()));
        }
        // An unknown id is ignored because an instructor may have removed that exercise.
        course.getExercises().stream()
            .filter(exercise -> exercise.id().equals(entry.getKey()))
            .forEach(
                exercise ->
                    disclosures.add(
                        SolutionDisclosure.ofDeclaration(exercise, course.toRelativePath(file))));
      }
    } catch (JacksonException e) {
      throw new LockstepException(
          course.toRelativePath(revealsFile) + ": " + e.getOriginalMessage(), e);
    } catch (LockstepException e) {
      throw new LockstepException(course.toRelativePath(revealsFile) + ": " + e.getMessage(), e);
    }
    return disclosures;
  }
}
