package lockstep.runner.compile;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** A set of compiled sources and the dependencies between them. */
final class CompiledSourceSet {
  static final CompiledSourceSet EMPTY = new CompiledSourceSet(Map.of());

  private final Map<String, CompiledSource> sourcesByPath;
  private final Map<String, byte[]> classes = new TreeMap<>();
  private final Map<String, String> sourcePathByClass = new HashMap<>();

  CompiledSourceSet(Map<String, CompiledSource> sourcesByPath) {
    this.sourcesByPath = new TreeMap<>(sourcesByPath);
    sourcesByPath.forEach(
        (path, compiledSource) -> {
          classes.putAll(compiledSource.classes());
          compiledSource.classes().keySet().forEach(name -> sourcePathByClass.put(name, path));
        });
  }

  Map<String, CompiledSource> getSourcesByPath() {
    return sourcesByPath;
  }

  CompiledSource getSource(String path) {
    return Objects.requireNonNull(sourcesByPath.get(path), path);
  }

  Map<String, byte[]> getClassFiles() {
    return classes;
  }

  Optional<byte[]> findClassFile(String className) {
    return Optional.ofNullable(classes.get(CompiledModule.toClassFileName(className)));
  }

  /** Returns the paths of the sources that {@code path} references directly. */
  Set<String> findDependencies(String path) {
    return findSourcePaths(getSource(path).references());
  }

  /** Returns the API hash of every source that can affect how {@code path} compiles. */
  Map<String, String> findDependencyApiHashes(String path) {
    Map<String, String> apiHashes = new TreeMap<>();
    computeClosure(
            findDependencies(path),
            dependency -> findSourcePaths(getSource(dependency).apiReferences()))
        .forEach(dependency -> apiHashes.put(dependency, getSource(dependency).apiHash()));
    return apiHashes;
  }

  /** Returns {@code roots} and all nodes that are reachable from them. */
  static Set<String> computeClosure(
      Collection<String> roots, Function<String, Set<String>> successors) {
    Set<String> reached = new TreeSet<>(roots);
    for (Deque<String> queue = new ArrayDeque<>(roots); !queue.isEmpty(); ) {
      successors.apply(queue.remove()).stream().filter(reached::add).forEach(queue::add);
    }
    return reached;
  }

  private Set<String> findSourcePaths(Set<String> classFiles) {
    return classFiles.stream()
        .map(sourcePathByClass::get)
        .filter(Objects::nonNull)
        .collect(toSet());
  }
}
