package lockstep.course;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lockstep.io.TextFiles;

/**
 * A package, with its subpackages, in which a student may add and delete Java files.
 *
 * @param path relative to the module directory, with forward slashes and a trailing slash
 * @param solutionsDirectory the module's directory under {@code solutions/}
 */
public record ExerciseDirectory(String path, Path moduleDirectory, Path solutionsDirectory) {
  /** A {@code package-info.java} is given code, so that every version of the exercise has it. */
  boolean containsSource(String sourcePath) {
    return sourcePath.startsWith(path)
        && SourceRoot.MAIN.containsSource(sourcePath)
        && !sourcePath.endsWith("/package-info.java");
  }

  boolean containsWorkingFile(Path file) {
    return file.startsWith(moduleDirectory)
        && containsSource(TextFiles.toRelativePath(moduleDirectory, file));
  }

  /** Lists the files that the working tree or the solution has now, sorted by path. */
  List<ExerciseFile> listFiles() {
    return Stream.of(moduleDirectory, solutionsDirectory)
        .flatMap(base -> TextFiles.readTree(base.resolve(path), ".java").keySet().stream())
        .map(name -> path + name)
        .filter(this::containsSource)
        .distinct()
        .sorted()
        .map(sourcePath -> ExerciseFile.of(sourcePath, moduleDirectory, solutionsDirectory))
        .toList();
  }
}
