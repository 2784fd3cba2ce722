package lockstep.runner.compile;

import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** The result of compiling a module. */
public sealed interface BuildResult {

  /**
   * The module compiled and uses only allowed APIs.
   *
   * @param dependencies for each source path, the paths of the sources that it references
   */
  record Success(CompiledModule compiledModule, Map<String, Set<String>> dependencies)
      implements BuildResult {
    /** Returns {@code paths} and all source paths that they depend on, directly or indirectly. */
    public Set<String> findTransitiveDependencies(Collection<String> paths) {
      return CompiledSourceSet.computeClosure(
          paths, path -> dependencies.getOrDefault(path, Set.of()));
    }
  }

  /** A compile error, a missing file or a disallowed API. The message is for the student. */
  record Failure(String message) implements BuildResult {}
}
