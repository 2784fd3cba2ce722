package lockstep.authoring.handout;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.JavaTokenizer;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;

/** Selects the files of a module that only its unreleased exercises need. */
final class WithheldFileSelector {
  private static final Pattern NON_IDENTIFIER = Pattern.compile("\\P{javaJavaIdentifierPart}+");

  private final CourseModule module;
  private final Map<String, Set<String>> wordsByPath = new TreeMap<>();

  WithheldFileSelector(CourseModule module) {
    this.module = module;
    // Both versions count, because a solution may call given code that its starter does not.
    for (ModuleSources sources :
        List.of(ModuleSources.readStarters(module), ModuleSources.readSolutions(module))) {
      sources
          .texts()
          .forEach(
              (path, text) -> {
                if (!SourceRoot.HIDDEN.containsSource(path)) {
                  wordsByPath
                      .computeIfAbsent(path, key -> new HashSet<>())
                      .addAll(findWords(path, text));
                }
              });
    }
  }

  /**
   * Returns the exercise files, tests and helpers of {@code unreleased} that no other file
   * references, relative to the module directory.
   */
  Set<String> selectPaths(List<ExerciseDefinition> unreleased) {
    Set<String> withheldPaths = findReachablePaths(listPaths(unreleased::contains));
    Set<String> requiredPaths = new TreeSet<>(wordsByPath.keySet());
    requiredPaths.removeAll(withheldPaths);
    requiredPaths.addAll(listPaths(exercise -> !unreleased.contains(exercise)));
    module.application().map(SourceRoot.MAIN::toSourcePath).ifPresent(requiredPaths::add);
    withheldPaths.removeAll(findReachablePaths(requiredPaths));
    return withheldPaths;
  }

  private List<String> listPaths(Predicate<ExerciseDefinition> filter) {
    return module.exercises().stream()
        .filter(filter)
        .flatMap(
            exercise ->
                Stream.concat(
                    exercise.getPaths().stream(),
                    Stream.of(SourceRoot.TEST.toSourcePath(exercise.testClassName()))))
        .toList();
  }

  private Set<String> findReachablePaths(Collection<String> rootPaths) {
    Set<String> reachablePaths = new TreeSet<>(rootPaths);
    Deque<String> queue = new ArrayDeque<>(rootPaths);
    while (!queue.isEmpty()) {
      Set<String> words = wordsByPath.getOrDefault(queue.remove(), Set.of());
      for (String path : wordsByPath.keySet()) {
        String fileName = path.substring(path.lastIndexOf('/') + 1);
        if (words.contains(fileName.replace(".java", "")) && reachablePaths.add(path)) {
          queue.add(path);
        }
      }
    }
    return reachablePaths;
  }

  /** Includes the words in string literals, which may name a class, but not those in comments. */
  private static List<String> findWords(String path, String text) {
    String code = path.endsWith(".java") ? String.join(" ", JavaTokenizer.tokenize(text)) : text;
    return NON_IDENTIFIER.splitAsStream(code).toList();
  }
}
