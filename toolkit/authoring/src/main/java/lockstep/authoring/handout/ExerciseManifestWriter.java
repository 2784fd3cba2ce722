package lockstep.authoring.handout;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Optional;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;

/**
 * Serializes the {@code exercises.toml} of a handout. The file is generated instead of copied, so
 * that it includes point overrides and excludes the instructor's comments.
 */
public final class ExerciseManifestWriter {
  private ExerciseManifestWriter() {}

  static String toToml(CourseModule module, int maxHints) {
    StringBuilder toml = new StringBuilder("title = " + quoteString(module.title()) + "\n");
    module
        .application()
        .ifPresent(name -> toml.append("application = " + quoteString(name) + "\n"));
    if (!module.allowedApi().isEmpty()) {
      toml.append("allowed_api = " + formatArray(module.allowedApi()) + "\n");
    }
    for (ExerciseDefinition exercise : module.exercises()) {
      toml.append(
          """

          [[exercise]]
          id = %s
          title = %s
          files = %s
          test = %s
          needs = %s
          answer_is_a_schedule = %s
          """
              .formatted(
                  quoteString(exercise.id()),
                  quoteString(exercise.title()),
                  formatArray(exercise.getPaths()),
                  quoteString(exercise.testClassName()),
                  formatArray(exercise.prerequisiteIds()),
                  exercise.solutionIsSchedule()));
      exercise
          .directory()
          .ifPresent(owned -> toml.append("directory = " + quoteString(owned.path()) + "\n"));
      findExplanation(exercise, maxHints)
          .ifPresent(text -> toml.append("explanation = " + quoteString(text) + "\n"));
      for (ExerciseStep step : exercise.steps()) {
        List<String> hints = step.hints().stream().limit(maxHints).toList();
        toml.append(
            """

            [[exercise.step]]
            title = %s
            points = %d
            hints = %s
            """
                .formatted(quoteString(step.title()), step.points(), formatArray(hints)));
      }
    }
    return toml.toString();
  }

  /** A handout without hints has no explanations, because students can read the manifest. */
  static Optional<String> findExplanation(ExerciseDefinition exercise, int maxHints) {
    return exercise.explanation().filter(text -> maxHints > 0);
  }

  /** Returns {@code text} as a TOML basic string, which uses the same escapes as JSON. */
  public static String quoteString(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private static String formatArray(List<String> values) {
    return values.stream()
        .map(ExerciseManifestWriter::quoteString)
        .collect(joining(", ", "[", "]"));
  }
}
