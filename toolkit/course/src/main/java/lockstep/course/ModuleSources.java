package lockstep.course;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static lockstep.course.CourseLayout.TEMPLATES_DIRECTORY;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import lockstep.io.TextFiles;

/**
 * An immutable snapshot of a module's build inputs. Paths are relative to the module directory.
 *
 * @param texts the Java sources and templates by path
 * @param resources each resource's bytes as an ISO 8859-1 string, so that snapshots compare by
 *     value
 * @param suppliedPaths the paths whose text was set by {@link #withSource}
 */
public record ModuleSources(
    CourseModule module,
    SortedMap<String, String> texts,
    SortedMap<String, String> resources,
    Set<String> suppliedPaths) {

  private static final List<String> RESOURCE_DIRECTORIES =
      List.of("src/main/resources/", "src/test/resources/");

  /** Creates a snapshot from file contents by path. Files that are not build inputs are ignored. */
  public static ModuleSources fromFiles(CourseModule module, SortedMap<String, byte[]> files) {
    SortedMap<String, String> texts = new TreeMap<>();
    SortedMap<String, String> resources = new TreeMap<>();
    files.forEach(
        (path, bytes) -> {
          if (Stream.of(SourceRoot.values()).anyMatch(root -> root.containsSource(path))
              || (path.startsWith(TEMPLATES_DIRECTORY) && path.endsWith(".jte"))) {
            texts.put(path, decodeText(bytes));
          }
          for (String directory : RESOURCE_DIRECTORIES) {
            if (path.startsWith(directory)) {
              resources.put(path.substring(directory.length()), new String(bytes, ISO_8859_1));
            }
          }
        });
    return new ModuleSources(
        module,
        Collections.unmodifiableSortedMap(texts),
        Collections.unmodifiableSortedMap(resources),
        Set.of());
  }

  /** Reads the module from disk, including the hidden tests if they exist. */
  public static ModuleSources readWorkingTree(CourseModule module) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (SourceRoot root : SourceRoot.values()) {
      Path base = root == SourceRoot.HIDDEN ? module.solutionsDirectory() : module.directory();
      readFiles(base, root.getDirectory(), ".java", files);
    }
    readFiles(module.directory(), TEMPLATES_DIRECTORY, ".jte", files);
    RESOURCE_DIRECTORIES.forEach(directory -> readFiles(module.directory(), directory, "", files));
    return fromFiles(module, files);
  }

  public static ModuleSources readStarters(CourseModule module) {
    return readWorkingTree(module).withStarters(module.exercises());
  }

  public static ModuleSources readSolutions(CourseModule module) {
    return readWorkingTree(module).withSolutions(module.exercises());
  }

  public ModuleSources withStarters(List<ExerciseDefinition> exercises) {
    return withFileVersions(exercises, ExerciseFile::starter);
  }

  public ModuleSources withSolutions(List<ExerciseDefinition> exercises) {
    return withFileVersions(exercises, ExerciseFile::solution);
  }

  /**
   * Returns a copy with an exercise file or helper class added or replaced, as from a submission.
   */
  public ModuleSources withSource(String path, String text) {
    SortedMap<String, String> newTexts = new TreeMap<>(texts);
    newTexts.put(path, TextFiles.normalize(text));
    Set<String> newSuppliedPaths = new HashSet<>(suppliedPaths);
    newSuppliedPaths.add(path);
    return withTexts(newTexts, newSuppliedPaths);
  }

  /** Returns a copy without the source file at {@code path}. */
  public ModuleSources withoutSource(String path) {
    SortedMap<String, String> newTexts = new TreeMap<>(texts);
    newTexts.remove(path);
    return withTexts(newTexts, suppliedPaths);
  }

  /**
   * Returns the paths of the exercise's files, and of the others that this snapshot has in its
   * directory.
   */
  public List<String> getPaths(ExerciseDefinition exercise) {
    return Stream.concat(
            exercise.getPaths().stream(),
            exercise.directory().stream()
                .flatMap(owned -> getTextsUnder(owned.path()).keySet().stream())
                .filter(exercise::ownsPath))
        .distinct()
        .toList();
  }

  /** Returns the resources by resource name. */
  public Map<String, byte[]> getResourceFiles() {
    Map<String, byte[]> files = new TreeMap<>();
    resources.forEach((name, content) -> files.put(name, content.getBytes(ISO_8859_1)));
    return files;
  }

  /** Returns the texts whose path starts with {@code directory}, which ends with a slash. */
  public SortedMap<String, String> getTextsUnder(String directory) {
    return texts.subMap(directory, directory + Character.MAX_VALUE);
  }

  private ModuleSources withFileVersions(
      List<ExerciseDefinition> exercises, Function<ExerciseFile, Path> versionSelector) {
    SortedMap<String, String> newTexts = new TreeMap<>(texts);
    Set<String> newSuppliedPaths = new HashSet<>(suppliedPaths);
    for (ExerciseDefinition exercise : exercises) {
      for (String path : getPaths(exercise)) {
        newTexts.remove(path);
        newSuppliedPaths.remove(path);
      }
      for (ExerciseFile file : exercise.listFilesOf(versionSelector)) {
        newTexts.put(file.path(), TextFiles.read(versionSelector.apply(file)));
      }
    }
    return withTexts(newTexts, newSuppliedPaths);
  }

  private ModuleSources withTexts(
      SortedMap<String, String> newTexts, Set<String> newSuppliedPaths) {
    return new ModuleSources(
        module,
        Collections.unmodifiableSortedMap(newTexts),
        resources,
        Set.copyOf(newSuppliedPaths));
  }

  private static void readFiles(
      Path base, String directory, String suffix, Map<String, byte[]> files) {
    TextFiles.readTree(base.resolve(directory), suffix)
        .forEach((path, bytes) -> files.put(directory + path, bytes));
  }

  private static String decodeText(byte[] bytes) {
    return TextFiles.normalize(new String(bytes, UTF_8));
  }
}
