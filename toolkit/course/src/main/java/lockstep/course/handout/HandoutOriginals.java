package lockstep.course.handout;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.ModuleSources;
import lockstep.io.Sha256;

/**
 * The unedited copies of a handout's tests and given code, with which {@code pack} scores a
 * submission. A copy is named by the hash of its path, so that an IDE does not offer it for
 * editing.
 */
public final class HandoutOriginals {
  private static final int HASH_LENGTH = 16;

  private HandoutOriginals() {}

  /** Returns the path of the copy of {@code path}. Both are relative to the handout root. */
  public static String getOriginalPath(String path) {
    return path.substring(0, path.indexOf('/') + 1)
        + CourseLayout.ORIGINALS_DIRECTORY
        + "/"
        + hashPath(path);
  }

  static String hashPath(String path) {
    return Sha256.hash(path).substring(0, HASH_LENGTH);
  }

  static boolean hasOriginal(Course course, String path) {
    return Files.exists(course.root().resolve(getOriginalPath(path)));
  }

  /**
   * Returns the sources to which grading adds a submission: the starters and the unedited given
   * files. A clone has no originals, so its working tree is used, as {@code grade} does.
   *
   * @param handoutPaths the paths in the handout manifest; empty for a clone
   */
  static ModuleSources readStarters(Course course, CourseModule module, Set<String> handoutPaths)
      throws IOException {
    ModuleSources workingTree = ModuleSources.readStarters(module);
    String prefix = module.name() + "/";
    if (handoutPaths.stream()
        .noneMatch(path -> path.startsWith(prefix + CourseLayout.ORIGINALS_DIRECTORY))) {
      return workingTree;
    }
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (String path : handoutPaths) {
      if (path.startsWith(prefix + "src/")) {
        String starterPath = HandoutArchive.getStarterPath(path);
        String sourcePath =
            handoutPaths.contains(starterPath)
                ? starterPath
                : hasOriginal(course, path) ? getOriginalPath(path) : path;
        files.put(
            path.substring(prefix.length()), Files.readAllBytes(course.root().resolve(sourcePath)));
      }
    }
    return ModuleSources.fromFiles(module, files);
  }
}
