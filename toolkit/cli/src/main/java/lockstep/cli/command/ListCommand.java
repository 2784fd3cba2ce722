package lockstep.cli.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Show the exercises and your progress.")
final class ListCommand extends CourseCommand {
  @Parameters(arity = "0..1", paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private @Nullable String selection;

  @Option(names = "--json", description = "Print the exercises as JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    List<ExerciseDefinition> exercises = selectExercises(selection);
    List<ExerciseDefinition> runnable = skipOutdatedExercises(exercises);
    if (json) {
      printJson(toJson(exercises));
      return EXIT_OK;
    }
    List<ExerciseProgress> progressList = new ProgressStore(getCourse()).getProgress(exercises);
    String nextExerciseId =
        progressList.stream()
            .filter(progress -> !progress.isSolved() && runnable.contains(progress.exercise()))
            .map(progress -> progress.exercise().id())
            .findFirst()
            .orElse(null);
    print(ProgressFormatter.formatList(getCourse(), progressList, nextExerciseId));
    return EXIT_OK;
  }

  private ArrayNode toJson(List<ExerciseDefinition> exercises) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    for (ExerciseDefinition exercise : exercises) {
      ObjectNode entry =
          array
              .addObject()
              .put("id", exercise.id())
              .put("module", exercise.moduleName())
              .put("title", exercise.title())
              .put("points", exercise.getMaxPoints());
      ArrayNode files = entry.putArray("files");
      exercise.files().forEach(file -> files.add(getCourse().toRelativePath(file.workingCopy())));
      ArrayNode steps = entry.putArray("steps");
      for (ExerciseStep step : exercise.steps()) {
        steps.addObject().put("title", step.title()).put("points", step.points());
      }
    }
    return array;
  }
}
