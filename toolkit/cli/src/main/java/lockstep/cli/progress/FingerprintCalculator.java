package lockstep.cli.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleLibraries;
import lockstep.course.backup.ContentDigest;
import lockstep.io.FileTrees;

/**
 * Computes a checksum of all inputs of an exercise result. An instance reads each file once. It
 * uses CRC-32 because no grade depends on it, and SHA-256 would double the time of {@code list}.
 */
public final class FingerprintCalculator {
  /** The checksum of the toolkit classes that checks use, as computed by the launcher. */
  private static final String TOOLKIT_CHECKSUM = System.getProperty("lockstep.toolkit", "");

  private final Course course;
  private final Map<String, Map<Path, Long>> checksumsByModule = new HashMap<>();

  public FingerprintCalculator(Course course) {
    this.course = course;
  }

  /**
   * Covers the module's sources, except the files of other exercises that are not prerequisites.
   */
  public String computeFingerprint(ExerciseDefinition exercise) throws IOException {
    CourseModule module = course.getModuleOf(exercise);
    Map<Path, Long> checksums = new HashMap<>(getChecksums(module));
    Set<String> usedExerciseIds = new HashSet<>(List.of(exercise.id()));
    module
        .getPrerequisites(exercise)
        .forEach(prerequisite -> usedExerciseIds.add(prerequisite.id()));
    for (ExerciseDefinition other : module.exercises()) {
      if (!usedExerciseIds.contains(other.id())) {
        checksums.keySet().removeIf(other::ownsWorkingFile);
      }
    }
    long sum = checksums.values().stream().mapToLong(Long::longValue).sum();
    return TOOLKIT_CHECKSUM + "-" + Long.toHexString(sum + exercise.testClassName().hashCode());
  }

  private Map<Path, Long> getChecksums(CourseModule module) throws IOException {
    Map<Path, Long> checksums = checksumsByModule.get(module.name());
    if (checksums == null) {
      checksums = new HashMap<>();
      for (Path file : FileTrees.listFiles(module.directory().resolve("src"))) {
        CRC32 checksum = new CRC32();
        checksum.update(course.toRelativePath(file).getBytes(UTF_8));
        checksum.update(ContentDigest.readNormalized(file).orElse(new byte[0]));
        checksums.put(file, checksum.getValue());
      }
      checksums.put(
          module.directory().resolve(CourseLayout.POM_FILE),
          (long) ModuleLibraries.of(module).computeVersion().hashCode());
      checksumsByModule.put(module.name(), checksums);
    }
    return checksums;
  }
}
