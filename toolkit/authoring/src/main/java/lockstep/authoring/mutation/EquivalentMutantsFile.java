package lockstep.authoring.mutation;

import static lockstep.authoring.handout.ExerciseManifestWriter.quoteString;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.TomlTable;
import lockstep.io.LockstepException;

/** The file in a module's solutions that lists the mutants that no check can or should kill. */
public final class EquivalentMutantsFile {
  private static final String FILE_NAME = "equivalent-mutants.toml";

  private EquivalentMutantsFile() {}

  /** Returns the path of the file for {@code exercise}, relative to the course root. */
  public static String getRelativePath(Course course, ExerciseDefinition exercise) {
    return course.toRelativePath(
        course.getModuleOf(exercise).solutionsDirectory().resolve(FILE_NAME));
  }

  /** Formats an entry whose reason the instructor must fill in. */
  public static String formatEntry(ExerciseDefinition exercise, MutantKey key) {
    return """
    [[mutant]]
    exercise = %s
    member = %s
    change = %s
    reason = ""
    """
        .formatted(
            quoteString(exercise.id()), quoteString(key.member()), quoteString(key.change()));
  }

  /**
   * Returns the keys that are recorded for {@code exercise}.
   *
   * @throws LockstepException if an entry of the module has no reason or an unknown exercise id
   */
  static Set<MutantKey> readKeys(Course course, ExerciseDefinition exercise) {
    CourseModule module = course.getModuleOf(exercise);
    Path file = module.solutionsDirectory().resolve(FILE_NAME);
    Set<MutantKey> keys = new LinkedHashSet<>();
    if (Files.exists(file)) {
      TomlTable document = TomlTable.read(file, getRelativePath(course, exercise));
      document.rejectUnknownKeys("mutant");
      for (TomlTable entry : document.getTables("mutant")) {
        entry.rejectUnknownKeys("exercise", "member", "change", "reason");
        // The getter rejects a missing or blank value.
        entry.getString("reason");
        String id = entry.getString("exercise");
        if (module.exercises().stream().noneMatch(other -> other.id().equals(id))) {
          throw entry.createError("'" + id + "' is not an exercise of this module");
        }
        if (id.equals(exercise.id())) {
          keys.add(new MutantKey(entry.getString("member"), entry.getString("change")));
        }
      }
    }
    return keys;
  }
}
