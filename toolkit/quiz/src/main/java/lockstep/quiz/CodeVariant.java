package lockstep.quiz;

import java.util.List;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;

/**
 * One implementation of an exercise.
 *
 * @param failingChecks the names of checks that it is known to fail. They only guide the choice of
 *     what to run.
 */
public record CodeVariant(ModuleSources sources, List<String> failingChecks) {
  /** Returns this variant with the Java files of {@code exercise} as a question shows them. */
  CodeVariant compact(ExerciseDefinition exercise) {
    ModuleSources compacted = sources;
    for (String path : listJavaPaths(exercise)) {
      compacted = compacted.withSource(path, SourceCompactor.compact(getText(path)));
    }
    return new CodeVariant(compacted, failingChecks);
  }

  List<String> listJavaPaths(ExerciseDefinition exercise) {
    return sources.texts().keySet().stream()
        .filter(path -> path.endsWith(".java") && exercise.ownsPath(path))
        .toList();
  }

  /** Returns the paths whose text differs from that in {@code other}. */
  List<String> listChangedPaths(CodeVariant other) {
    return sources.texts().keySet().stream()
        .filter(path -> !getText(path).equals(other.getText(path)))
        .toList();
  }

  String getText(String path) {
    return sources.texts().getOrDefault(path, "");
  }

  List<String> getLines(String path) {
    return getText(path).lines().toList();
  }
}
