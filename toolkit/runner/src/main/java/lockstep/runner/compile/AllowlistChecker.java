package lockstep.runner.compile;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import lockstep.checks.allowlist.AllowlistScanner;
import lockstep.checks.allowlist.AllowlistViolation;

/** Applies a module's allowlist, and remembers the compiled sources that conform. Thread-safe. */
final class AllowlistChecker {
  private final List<String> allowedApi;
  private final List<Path> libraries;
  // Without libraries, the result for a source depends only on its classes and on the APIs of its
  // dependencies, and a CompiledSource is valid only with those APIs.
  private final Set<CompiledSource> conformingSources =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  AllowlistChecker(List<String> allowedApi, List<Path> libraries) {
    this.allowedApi = allowedApi;
    this.libraries = libraries;
  }

  /** Returns the violations in the classes of {@code paths} and in the classes that they reach. */
  List<AllowlistViolation> findViolations(
      Collection<String> paths, CompiledSourceSet compiledSources) {
    // A library can reach a class that no source references, such as one that a query names.
    if (libraries.isEmpty()) {
      List<CompiledSource> unknownSources =
          CompiledSourceSet.computeClosure(paths, compiledSources::findDependencies).stream()
              .map(compiledSources::getSource)
              .filter(source -> !conformingSources.contains(source))
              .toList();
      if (scanSources(unknownSources, compiledSources).isEmpty()) {
        conformingSources.addAll(unknownSources);
        return List.of();
      }
    }
    return scanSources(paths.stream().map(compiledSources::getSource).toList(), compiledSources);
  }

  private List<AllowlistViolation> scanSources(
      List<CompiledSource> roots, CompiledSourceSet compiledSources) {
    return new AllowlistScanner(
            compiledSources::findClassFile,
            allowedApi,
            LibraryLoaders.getLoader(libraries),
            !libraries.isEmpty())
        .scanReachableClasses(
            roots.stream()
                .flatMap(source -> source.classes().keySet().stream())
                .map(file -> file.replaceFirst("\\.class$", ""))
                .toList());
  }
}
