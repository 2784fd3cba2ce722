package lockstep.runner.compile;

import static java.util.stream.Collectors.toCollection;

import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import lockstep.checks.allowlist.AllowlistViolation;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.io.TextFiles;

/**
 * One build of a module in which only the required files have to be valid. Any other file that
 * causes an error is excluded: an exercise file is replaced with its starter, and any other file is
 * omitted.
 */
final class ModuleBuild {
  private final IncrementalCompiler compiler;
  private final AllowlistChecker allowlist;
  private final ModuleSources sources;
  private final Set<String> requiredPaths;
  private final Map<String, String> mainSources;
  private final Map<String, String> testSources = new TreeMap<>();
  private final Map<String, ExerciseFile> exerciseFiles = new TreeMap<>();
  private final Set<String> excludedPaths = new TreeSet<>();
  private final Map<String, String> exclusionErrors = new TreeMap<>();
  private boolean strict;

  ModuleBuild(
      IncrementalCompiler compiler,
      AllowlistChecker allowlist,
      ModuleSources sources,
      Collection<String> requiredPaths) {
    this.compiler = compiler;
    this.allowlist = allowlist;
    this.sources = sources;
    this.requiredPaths = new TreeSet<>(requiredPaths);
    mainSources = new TreeMap<>(sources.getTextsUnder(SourceRoot.MAIN.getDirectory()));
    sources.module().getExerciseFiles().forEach(file -> exerciseFiles.put(file.path(), file));
  }

  ModuleBuild disableExclusion() {
    strict = true;
    return this;
  }

  BuildResult run(List<String> testClasses) throws InterruptedException {
    for (String path : exerciseFiles.keySet()) {
      if (!mainSources.containsKey(path)) {
        String missingFileError =
            path
                + " is missing. Restore it, or get the starter back with ./lockstep reset "
                + findExerciseId(path);
        if (requiredPaths.contains(path)) {
          return createFailure(missingFileError);
        }
        excludeFile(path, missingFileError);
      }
    }
    for (String test : testClasses) {
      if (!addTestSources(test)) {
        return createFailure(SourceRoot.TEST.toSourcePath(test) + " is missing.");
      }
    }
    try {
      mainSources.putAll(compiler.generateTemplateSources(sources));
    } catch (CompilationException errors) {
      return createFailure(String.valueOf(errors.getMessage()));
    }
    return compileWithExclusions();
  }

  private BuildResult compileWithExclusions() throws InterruptedException {
    while (true) {
      try {
        CompiledSourceSet compiledMain = compiler.compile(mainSources, CompiledSourceSet.EMPTY);
        List<AllowlistViolation> violations = allowlist.findViolations(requiredPaths, compiledMain);
        if (!violations.isEmpty()) {
          return createFailure(AllowlistViolation.formatMessage(violations));
        }
        if (!excludeAllowlistViolations(compiledMain)) {
          return createResult(compiledMain, compiler.compile(testSources, compiledMain));
        }
      } catch (CompilationException errors) {
        if (!excludeLikelyCause(errors.getErrorsByPath())) {
          return createFailure(formatErrors(errors.getErrorsByPath()));
        }
      }
    }
  }

  private BuildResult createResult(CompiledSourceSet compiledMain, CompiledSourceSet compiledAll) {
    for (String path :
        CompiledSourceSet.computeClosure(requiredPaths, compiledMain::findDependencies)) {
      String error = exclusionErrors.get(path);
      if (error != null) {
        return createFailure(error);
      }
    }
    Map<String, byte[]> testClasses = new TreeMap<>(compiledAll.getClassFiles());
    testClasses.keySet().removeAll(compiledMain.getClassFiles().keySet());
    Map<String, Set<String>> dependencies = new HashMap<>();
    compiledAll
        .getSourcesByPath()
        .keySet()
        .forEach(path -> dependencies.put(path, compiledAll.findDependencies(path)));
    return new BuildResult.Success(
        new CompiledModule(
            compiledMain.getClassFiles(),
            testClasses,
            sources.getResourceFiles(),
            compiler.getLibraries()),
        dependencies);
  }

  /**
   * Adds a test class and the test sources that it references. Other tests are omitted, so that
   * their errors cannot fail this build. Returns false if the test class does not exist.
   */
  private boolean addTestSources(String className) {
    Map<String, String> candidates =
        new TreeMap<>(sources.getTextsUnder(SourceRoot.TEST.getDirectory()));
    String path = SourceRoot.TEST.toSourcePath(className);
    if (!candidates.containsKey(path)) {
      path = SourceRoot.HIDDEN.toSourcePath(className);
      candidates.putAll(sources.getTextsUnder(SourceRoot.HIDDEN.getDirectory()));
    }
    if (!candidates.containsKey(path)) {
      return false;
    }
    CompiledSourceSet.computeClosure(
            List.of(path), test -> findReferencedPaths(getSourceText(test), candidates.keySet()))
        .forEach(test -> testSources.put(test, getSourceText(test)));
    return true;
  }

  /** Excludes optional files that use a disallowed API. Returns whether any was excluded. */
  private boolean excludeAllowlistViolations(CompiledSourceSet compiledSources) {
    List<String> paths =
        compiledSources.getSourcesByPath().keySet().stream()
            .filter(this::canExclude)
            .filter(
                path ->
                    sources.module().isOwnedPath(path) || sources.suppliedPaths().contains(path))
            .toList();
    // One scan of all files is enough in the usual case.
    if (allowlist.findViolations(paths, compiledSources).isEmpty()) {
      return false;
    }
    boolean anyExcluded = false;
    for (String path : paths) {
      List<AllowlistViolation> violations = allowlist.findViolations(Set.of(path), compiledSources);
      if (!violations.isEmpty()) {
        excludeFile(path, AllowlistViolation.formatMessage(violations));
        anyExcluded = true;
      }
    }
    return anyExcluded;
  }

  /**
   * Excludes the optional files most likely to cause {@code errors}. Returns false if none remain.
   */
  private boolean excludeLikelyCause(Map<String, String> errors) {
    List<String> failingPaths = errors.keySet().stream().filter(this::canExclude).toList();
    List<String> failingExercisePaths =
        failingPaths.stream().filter(exerciseFiles::containsKey).toList();
    if (!failingExercisePaths.isEmpty()) {
      failingExercisePaths.forEach(
          path -> excludeFile(path, Objects.requireNonNull(errors.get(path))));
      return true;
    }
    // Given code and tests fail to compile if a signature changes in an exercise file that they
    // call.
    Set<String> editedDependencies = findEditedDependencies(errors.keySet());
    editedDependencies.removeIf(path -> !canExclude(path));
    if (!editedDependencies.isEmpty()) {
      editedDependencies.forEach(this::excludeFile);
      return true;
    }
    failingPaths.forEach(
        path ->
            excludeFile(
                path, formatErrors(Map.of(path, Objects.requireNonNull(errors.get(path))))));
    return !failingPaths.isEmpty();
  }

  /** Returns the edited exercise files that unmodified files in {@code failingPaths} reference. */
  private Set<String> findEditedDependencies(Set<String> failingPaths) {
    return failingPaths.stream()
        .filter(this::isUnmodified)
        .flatMap(path -> findReferencedPaths(getSourceText(path), exerciseFiles.keySet()).stream())
        .filter(path -> !isUnmodified(path))
        .collect(toCollection(TreeSet::new));
  }

  private boolean isUnmodified(String path) {
    return exerciseFiles.containsKey(path)
        ? readStarter(path).equals(mainSources.get(path))
        : !sources.suppliedPaths().contains(path) && !sources.module().isOwnedPath(path);
  }

  private String formatErrors(Map<String, String> errors) {
    String messages = String.join("\n", errors.values());
    Set<String> causes = findReferencedPaths(messages, exclusionErrors.keySet());
    causes.removeAll(errors.keySet());
    if (!causes.isEmpty()) {
      return String.join("\n", causes.stream().map(exclusionErrors::get).distinct().toList());
    }
    List<String> editedDependencies =
        findEditedDependencies(errors.keySet()).stream().map(ModuleBuild::toSimpleName).toList();
    return editedDependencies.isEmpty()
        ? messages
        : messages
            + "\nIf you did not edit that file, a signature has changed in "
            + String.join(" or ", editedDependencies)
            + ". Keep the names, parameters, results and exceptions that the starter declares.";
  }

  private boolean canExclude(String path) {
    return !strict
        && mainSources.containsKey(path)
        && !requiredPaths.contains(path)
        && !excludedPaths.contains(path);
  }

  private void excludeFile(String path, String error) {
    exclusionErrors.put(path, error);
    excludeFile(path);
  }

  private void excludeFile(String path) {
    excludedPaths.add(path);
    if (exerciseFiles.containsKey(path)) {
      mainSources.put(path, readStarter(path));
    } else {
      mainSources.remove(path);
    }
  }

  private String findExerciseId(String path) {
    return sources.module().exercises().stream()
        .filter(exercise -> exercise.getPaths().contains(path))
        .findFirst()
        .orElseThrow()
        .id();
  }

  private String readStarter(String path) {
    ExerciseFile file = Objects.requireNonNull(exerciseFiles.get(path));
    return Files.exists(file.starter()) ? TextFiles.read(file.starter()) : "";
  }

  private String getSourceText(String path) {
    return mainSources.getOrDefault(path, sources.texts().getOrDefault(path, ""));
  }

  /** Makes the paths in {@code message} relative to the course root, the working directory. */
  private BuildResult createFailure(String message) {
    return new BuildResult.Failure(
        message.replaceAll("(?m)^src/", sources.module().name() + "/src/"));
  }

  private static Set<String> findReferencedPaths(String text, Set<String> paths) {
    return paths.stream()
        .filter(path -> text.contains(toSimpleName(path)))
        .filter(
            path ->
                Pattern.compile("\\b" + Pattern.quote(toSimpleName(path)) + "\\b")
                    .matcher(text)
                    .find())
        .collect(toCollection(TreeSet::new));
  }

  private static String toSimpleName(String path) {
    return path.substring(path.lastIndexOf('/') + 1, path.length() - ".java".length());
  }
}
