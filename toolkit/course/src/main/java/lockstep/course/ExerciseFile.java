package lockstep.course;

import java.nio.file.Path;

/**
 * A file that a student edits, and the locations of its three versions.
 *
 * @param path relative to the module directory, with forward slashes
 */
public record ExerciseFile(String path, Path workingCopy, Path starter, Path solution) {
  static ExerciseFile of(String path, Path moduleDirectory, Path solutionsDirectory) {
    return new ExerciseFile(
        path,
        moduleDirectory.resolve(path),
        moduleDirectory.resolve(CourseLayout.STARTERS_DIRECTORY).resolve(path),
        solutionsDirectory.resolve(path));
  }

  /** Returns the qualified name of the class that the file declares. */
  public String getClassName() {
    return SourceRoot.MAIN.toClassName(path);
  }
}
