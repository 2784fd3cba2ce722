package lockstep.runner.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lockstep.course.CourseLayout;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.io.Sha256;
import lockstep.runner.process.WorkerMessage;

/**
 * Produces the same classes as a full compilation, but recompiles a source only if its text or an
 * API that it depends on has changed.
 */
final class IncrementalCompiler {
  private static final int MAX_CACHED_FAILURES = 32;

  private final CompileWorkerClient javac;
  private final CompiledSourceCache cache;
  private final List<Path> libraries;
  // Without this cache, a file with errors would be compiled once for each exercise of the module.
  private final LinkedHashMap<String, CompilationException> failureCache = new LinkedHashMap<>();

  IncrementalCompiler(CompileWorkerClient javac, CompiledSourceCache cache, List<Path> libraries) {
    this.javac = javac;
    this.cache = cache;
    this.libraries = libraries;
  }

  List<Path> getLibraries() {
    return libraries;
  }

  /** Compiles {@code sourceTexts} against {@code base} and returns the union of both. */
  CompiledSourceSet compile(Map<String, String> sourceTexts, CompiledSourceSet base)
      throws CompilationException, InterruptedException {
    Map<String, CompiledSource> compiledSources = new TreeMap<>(base.getSourcesByPath());
    Map<String, String> staleSources = new TreeMap<>();
    sourceTexts.forEach(
        (path, text) ->
            cache
                .findVersion(path, Sha256.hash(text), any -> true)
                .ifPresentOrElse(
                    compiledSource -> compiledSources.put(path, compiledSource),
                    () -> staleSources.put(path, text)));
    do {
      if (!staleSources.isEmpty()) {
        compiledSources.keySet().removeAll(staleSources.keySet());
        compiledSources.putAll(compileBatch(staleSources, new CompiledSourceSet(compiledSources)));
        staleSources.clear();
      }
      sourceTexts.forEach(
          (path, text) -> {
            if (!selectCompatibleVersion(path, compiledSources)) {
              staleSources.put(path, text);
            }
          });
    } while (!staleSources.isEmpty());
    rejectDuplicateClasses(compiledSources);
    return new CompiledSourceSet(compiledSources);
  }

  /** Generates Java sources from the module's templates, keyed by a main source path. */
  Map<String, String> generateTemplateSources(ModuleSources sources)
      throws CompilationException, InterruptedException {
    Map<String, String> templates = sources.getTextsUnder(CourseLayout.TEMPLATES_DIRECTORY);
    if (templates.isEmpty()) {
      return Map.of();
    }
    String packageName = sources.module().application().orElse("").replaceFirst("[^.]*$", "jte");
    String inputHash = Sha256.hash(packageName + templates);
    CompiledSource generated =
        cache.findVersion(CourseLayout.TEMPLATES_DIRECTORY, inputHash, any -> true).orElse(null);
    if (generated == null) {
      WorkerMessage request =
          new WorkerMessage(CompileProtocol.TEMPLATES)
              .putText(CompileProtocol.PACKAGE_NAME, packageName)
              .putTexts(CompileProtocol.SOURCE_TEXTS, templates);
      generated =
          new CompiledSource(
              inputHash,
              javac.sendRequest(request).getFiles(CompileProtocol.GENERATED_SOURCES),
              "",
              Set.of(),
              Set.of(),
              Map.of());
      cache.addVersion(CourseLayout.TEMPLATES_DIRECTORY, generated);
    }
    Map<String, String> sourceTexts = new TreeMap<>();
    generated
        .classes()
        .forEach(
            (name, text) ->
                sourceTexts.put(SourceRoot.MAIN.getDirectory() + name, new String(text, UTF_8)));
    return sourceTexts;
  }

  /**
   * Replaces the version of {@code path}, if its dependencies' APIs have changed, with a compatible
   * cached version that has the same API. Returns false if the source must be recompiled.
   */
  private boolean selectCompatibleVersion(
      String path, Map<String, CompiledSource> compiledSources) {
    CompiledSource current = Objects.requireNonNull(compiledSources.get(path));
    Optional<CompiledSource> compatible =
        current.isCompatibleWith(compiledSources)
            ? Optional.of(current)
            : cache.findVersion(
                path,
                current.sourceHash(),
                other ->
                    other.apiHash().equals(current.apiHash())
                        && other.isCompatibleWith(compiledSources));
    compatible.ifPresent(compiledSource -> compiledSources.put(path, compiledSource));
    return compatible.isPresent();
  }

  private Map<String, CompiledSource> compileBatch(
      Map<String, String> sourceTexts, CompiledSourceSet otherSources)
      throws CompilationException, InterruptedException {
    WorkerMessage reply = requestCompilation(sourceTexts, otherSources);
    Set<String> moduleClasses = new HashSet<>(otherSources.getClassFiles().keySet());
    sourceTexts.keySet().forEach(path -> moduleClasses.addAll(reply.getFiles(path).keySet()));
    Map<String, CompiledSource> allSources = new TreeMap<>(otherSources.getSourcesByPath());
    sourceTexts.forEach(
        (path, text) ->
            allSources.put(
                path, CompiledSource.of(Sha256.hash(text), reply.getFiles(path), moduleClasses)));
    CompiledSourceSet combined = new CompiledSourceSet(allSources);
    Map<String, CompiledSource> compiled = new TreeMap<>();
    for (String path : sourceTexts.keySet()) {
      CompiledSource compiledSource =
          combined.getSource(path).withDependencyApiHashes(combined.findDependencyApiHashes(path));
      cache.addVersion(path, compiledSource);
      compiled.put(path, compiledSource);
    }
    return compiled;
  }

  private WorkerMessage requestCompilation(
      Map<String, String> sourceTexts, CompiledSourceSet otherSources)
      throws CompilationException, InterruptedException {
    StringBuilder inputs = new StringBuilder();
    sourceTexts.forEach((path, text) -> inputs.append(path).append(Sha256.hash(text)));
    otherSources
        .getSourcesByPath()
        .forEach(
            (path, compiledSource) ->
                inputs.append('+').append(path).append(compiledSource.apiHash()));
    String key = Sha256.hash(inputs.toString());
    synchronized (failureCache) {
      CompilationException cachedFailure = failureCache.get(key);
      if (cachedFailure != null) {
        throw cachedFailure;
      }
    }
    try {
      return javac.sendRequest(
          new WorkerMessage(CompileProtocol.COMPILE)
              .putTexts(CompileProtocol.SOURCE_TEXTS, sourceTexts)
              .putPaths(CompileProtocol.LIBRARIES, libraries)
              .putFiles(CompileProtocol.CLASS_FILES, otherSources.getClassFiles()));
    } catch (CompilationException errors) {
      synchronized (failureCache) {
        failureCache.put(key, errors);
        if (failureCache.size() > MAX_CACHED_FAILURES) {
          failureCache.pollFirstEntry();
        }
      }
      throw errors;
    }
  }

  /**
   * Javac detects duplicate classes only within one batch. The error is attributed to the file that
   * is not named after the class.
   */
  private static void rejectDuplicateClasses(Map<String, CompiledSource> compiledSources)
      throws CompilationException {
    Map<String, String> sourcePathByClass = new HashMap<>();
    for (Map.Entry<String, CompiledSource> compiledSource : compiledSources.entrySet()) {
      for (String name : compiledSource.getValue().classes().keySet()) {
        String firstPath = sourcePathByClass.put(name, compiledSource.getKey());
        if (firstPath != null) {
          String className = name.replaceFirst("(\\$.*)?\\.class$", "");
          String offendingPath =
              compiledSource.getKey().endsWith("/" + className + ".java")
                  ? firstPath
                  : compiledSource.getKey();
          throw new CompilationException(
              Map.of(
                  offendingPath,
                  offendingPath + ": duplicate class: " + className.replace('/', '.')));
        }
      }
    }
  }
}
