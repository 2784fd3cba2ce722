package lockstep.authoring.handout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.authoring.template.TextTemplate;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import lockstep.course.handout.HandoutManifest;
import lockstep.course.handout.HandoutOriginals;
import lockstep.course.handout.PomEditor;
import lockstep.course.handout.WithheldContent;
import lockstep.io.FileTrees;
import lockstep.io.TextFiles;

/**
 * The files of a handout, keyed by path relative to its root. Files are selected by an allowlist,
 * so other files in the instructor's directory are never included.
 */
public final class HandoutContents {
  private static final List<String> SHARED_FILES =
      List.of(
          "lockstep",
          "lockstep.cmd",
          "LICENSE",
          ".gitattributes",
          ".gitignore",
          ".mvn/jvm.config",
          ".mvn/maven.config",
          "docs/student.md",
          "docs/servlets.md",
          "docs/debugging.md",
          "docs/glossary.md",
          "docs/race-explorer.md",
          "docs/frameworks.md",
          "docs/databases.md",
          "toolkit/pom.xml");

  /** Excludes {@code src/test} and the instructor commands in {@code src/instructor}. */
  private static final List<String> TOOLKIT_MODULE_PATHS =
      List.of("pom.xml", "src/main", "src/launcher");

  private static final List<String> COURSE_MODULE_PATHS =
      List.of("pom.xml", "README.md", "images", ".mvn", "src/main", "src/test");

  private static final Pattern PAGE_LINK = Pattern.compile("]\\((?:\\./)?([\\w-]+\\.md)[#)]");
  private static final Set<String> INSTRUCTOR_MODULES = Set.of("authoring", "grader");

  private final Course course;
  private final List<CourseModule> modules = new ArrayList<>();
  private final Map<String, WithheldContent> withheldByModule = new TreeMap<>();
  private final NavigableMap<String, byte[]> files = new TreeMap<>();
  private final Map<String, String> explanationsByPath = new TreeMap<>();

  /**
   * Reads the files of a handout of {@code exercises} and their prerequisites.
   *
   * @param maxHints the maximum number of hints to include per step
   */
  public HandoutContents(Course course, List<ExerciseDefinition> exercises, int maxHints)
      throws IOException {
    this.course = course;
    addToolkit();
    for (CourseModule module : exercises.stream().map(course::getModuleOf).distinct().toList()) {
      CourseModule releasedModule = selectExercises(module, exercises);
      modules.add(releasedModule);
      addManifest(releasedModule, maxHints);
      addModuleFiles(module);
      if (!releasedModule.equals(module)) {
        withholdFiles(module, releasedModule);
      }
    }
    String pom =
        PomEditor.withoutSolutions(TextFiles.read(course.root().resolve(CourseLayout.POM_FILE)));
    addTextFile(
        CourseLayout.POM_FILE,
        PomEditor.withModules(pom, modules.stream().map(CourseModule::name).toList()));
    addTextFile("README.md", TextTemplate.render(HandoutContents.class, "README.md", Map.of()));
    addTextFile(
        ".github/workflows/checks.yml",
        TextTemplate.render(HandoutContents.class, "checks.yml", Map.of()));
    files.put(
        HandoutManifest.FILE_NAME,
        HandoutManifest.of(files, withheldByModule, Instant.now()).toJson());
  }

  public SortedMap<String, byte[]> getFiles() {
    return Collections.unmodifiableSortedMap(files);
  }

  /** Returns the modules, each with only the exercises that the handout includes. */
  public List<CourseModule> getModules() {
    return List.copyOf(modules);
  }

  /** Returns the build inputs of one of {@link #getModules}, as students receive them. */
  ModuleSources getSources(CourseModule module) {
    String prefix = module.name() + "/";
    NavigableMap<String, byte[]> moduleFiles = new TreeMap<>();
    files
        .subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach((path, content) -> moduleFiles.put(path.substring(prefix.length()), content));
    return ModuleSources.fromFiles(module, moduleFiles);
  }

  /** Returns the text of each file, except for the copies of starters and given files. */
  Map<String, String> getTextsByPath() {
    Map<String, String> texts = new TreeMap<>();
    files.forEach(
        (path, content) -> {
          if (!path.contains("/" + CourseLayout.STARTERS_DIRECTORY + "/")
              && !path.contains("/" + CourseLayout.ORIGINALS_DIRECTORY + "/")) {
            texts.put(path, new String(content, UTF_8));
          }
        });
    return texts;
  }

  /** Returns the explanations of each manifest as students read them, without TOML escapes. */
  Map<String, String> getExplanationsByPath() {
    return explanationsByPath;
  }

  private void addToolkit() throws IOException {
    addFiles(course.root(), SHARED_FILES);
    try (Stream<Path> toolkitModules = Files.list(course.root().resolve("toolkit"))) {
      for (Path toolkitModule : toolkitModules.filter(Files::isDirectory).toList()) {
        if (!INSTRUCTOR_MODULES.contains(toolkitModule.getFileName().toString())) {
          addFiles(toolkitModule, TOOLKIT_MODULE_PATHS);
        }
      }
    }
  }

  private static CourseModule selectExercises(
      CourseModule module, List<ExerciseDefinition> selected) {
    Set<ExerciseDefinition> released = new HashSet<>(selected);
    module.exercises().stream()
        .filter(selected::contains)
        .map(module::getPrerequisites)
        .forEach(released::addAll);
    return new CourseModule(
        module.name(),
        module.number(),
        module.title(),
        module.directory(),
        module.solutionsDirectory(),
        module.application(),
        module.allowedApi(),
        module.exercises().stream().filter(released::contains).toList());
  }

  private void withholdFiles(CourseModule module, CourseModule releasedModule) {
    List<ExerciseDefinition> unreleased = new ArrayList<>(module.exercises());
    unreleased.removeAll(releasedModule.exercises());
    List<String> paths = new ArrayList<>();
    for (String path : new WithheldFileSelector(module).selectPaths(unreleased)) {
      paths.add(module.name() + "/" + path);
      paths.add(module.name() + "/" + CourseLayout.STARTERS_DIRECTORY + "/" + path);
      paths.add(HandoutOriginals.getOriginalPath(module.name() + "/" + path));
    }
    paths.retainAll(files.keySet());
    paths.forEach(files::remove);
    withheldByModule.put(module.name(), WithheldContent.of(module, paths));
  }

  private void addManifest(CourseModule module, int maxHints) {
    String manifestPath = module.name() + "/" + CourseLayout.MANIFEST_FILE;
    addTextFile(manifestPath, ExerciseManifestWriter.toToml(module, maxHints));
    explanationsByPath.put(
        manifestPath,
        module.exercises().stream()
            .flatMap(
                exercise -> ExerciseManifestWriter.findExplanation(exercise, maxHints).stream())
            .collect(joining("\n")));
  }

  private void addModuleFiles(CourseModule module) throws IOException {
    addFiles(module.directory(), COURSE_MODULE_PATHS);
    addFiles(module.directory(), findLinkedPages(module));
    module.exercises().stream()
        .flatMap(exercise -> exercise.listOwnedFiles().stream())
        .forEach(file -> files.remove(course.toRelativePath(file.workingCopy())));
    String sourcePrefix = module.name() + "/src/";
    Map.copyOf(files.subMap(sourcePrefix, sourcePrefix + Character.MAX_VALUE))
        .forEach((path, content) -> files.put(HandoutOriginals.getOriginalPath(path), content));
    for (ExerciseFile file : module.getExerciseFiles()) {
      // The working file may contain a solution from a lecture, so the starter is used for both.
      byte[] starter = Files.readAllBytes(file.starter());
      files.put(course.toRelativePath(file.workingCopy()), starter);
      files.put(course.toRelativePath(file.starter()), starter);
    }
  }

  /** Returns the pages next to the lesson that it links to. Other pages may be private notes. */
  private static List<String> findLinkedPages(CourseModule module) {
    Path lesson = module.directory().resolve("README.md");
    return Files.exists(lesson)
        ? PAGE_LINK.matcher(TextFiles.read(lesson)).results().map(link -> link.group(1)).toList()
        : List.of();
  }

  private void addFiles(Path directory, List<String> paths) throws IOException {
    for (String path : paths) {
      Path source = directory.resolve(path);
      for (Path file :
          Files.isRegularFile(source) ? List.of(source) : FileTrees.listFiles(source)) {
        files.put(course.toRelativePath(file), Files.readAllBytes(file));
      }
    }
  }

  private void addTextFile(String path, String text) {
    files.put(path, text.getBytes(UTF_8));
  }
}
