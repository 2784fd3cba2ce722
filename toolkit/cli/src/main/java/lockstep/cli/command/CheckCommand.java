package lockstep.cli.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.progress.DeferredModules;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Run the checks once.")
final class CheckCommand extends CourseCommand {
  @Parameters(arity = "0..1", paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private @Nullable String selection;

  @Option(names = "--all", description = "Show every check and the message of every failure.")
  private boolean showAll;

  @Option(names = "--json", description = "Print the results as JSON.")
  private boolean json;

  @Option(
      names = "--replay",
      paramLabel = "TOKEN",
      description = "Run only the schedule with this replay token, which a race failure prints.")
  private @Nullable String replayToken;

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<ExerciseDefinition> selected = selectExercises(selection);
    List<CourseModule> deferredModules =
        selection == null ? DeferredModules.findDeferred(getCourse()) : List.of();
    List<ExerciseDefinition> exercises =
        requireRunnableExercises(
            selected.stream()
                .filter(exercise -> !deferredModules.contains(getCourse().getModuleOf(exercise)))
                .toList());
    downloadLibraries(exercises);
    DatabaseEngine engine = database.connectEngine();
    if (replayToken != null) {
      return replaySchedule(exercises, RunOptions.ALL.withDatabaseEngine(engine), replayToken);
    }
    ProgressStore progress = new ProgressStore(getCourse(), engine);
    List<ExerciseResult> results = new ArrayList<>();
    try (ExerciseRunner runner = new ExerciseRunner(getCourse())) {
      for (ExerciseDefinition exercise : exercises) {
        ExerciseResult result = progress.checkAndRecord(runner, exercise, RunOptions.ALL);
        results.add(result);
        if (!json) {
          boolean detailed = showAll || exercises.size() == 1;
          print(
              detailed
                  ? formatPrerequisiteWarning(result, progress)
                      .append(ResultFormatter.formatChecks(result, showAll))
                      .addLine()
                  : new StyledText().addLine(ResultFormatter.formatSummary(result)));
        }
      }
    }
    if (json) {
      printJson(toJson(addDeferredResults(results, deferredModules)));
    } else {
      print(
          formatSummary(results, progress)
              .append(ResultFormatter.formatDatabaseNote(engine, results)));
      deferredModules.forEach(module -> print(ProgressFormatter.formatDeferral(module)));
    }
    if (results.stream().anyMatch(ExerciseResult::hasLostCheck)) {
      throw new LockstepException(
          "A check has no result because of an internal error. Run the command again.");
    }
    return exercises.equals(selected) && results.stream().allMatch(ExerciseResult::isPassed)
        ? EXIT_OK
        : EXIT_CHECKS_FAILED;
  }

  private int replaySchedule(
      List<ExerciseDefinition> exercises, RunOptions options, String replayToken)
      throws IOException, InterruptedException {
    if (exercises.size() > 1) {
      throw new LockstepException("--replay requires exactly one exercise id, such as 3.1.");
    }
    ExerciseResult result =
        ScheduleReplay.runSchedule(getCourse(), exercises.getFirst(), options, replayToken);
    if (json) {
      printJson(toJson(List.of(result)));
    } else {
      print(ResultFormatter.formatReplay(result));
    }
    return result.buildError().isEmpty() && result.findFirstFailure().isEmpty()
        ? EXIT_OK
        : EXIT_CHECKS_FAILED;
  }

  private StyledText formatSummary(List<ExerciseResult> results, ProgressStore progress)
      throws IOException {
    if (results.size() == 1) {
      return new StyledText().addLine(ResultFormatter.formatSummary(results.getFirst()));
    }
    StyledText text = new StyledText();
    List<ExerciseResult> failed = results.stream().filter(result -> !result.isPassed()).toList();
    if (!showAll) {
      text.addLine();
      if (!failed.isEmpty()) {
        ExerciseResult first = failed.getFirst();
        text.append(formatPrerequisiteWarning(first, progress))
            .addLine(ResultFormatter.formatTitle(first.exercise()))
            .append(ResultFormatter.formatFirstFailure(first))
            .addLine();
      }
    }
    return text.addLine(ResultFormatter.formatTotal(results));
  }

  /** Precedes a failure, because an unsolved prerequisite is its most likely cause. */
  private static StyledText formatPrerequisiteWarning(ExerciseResult result, ProgressStore progress)
      throws IOException {
    return result.isPassed()
        ? new StyledText()
        : ProgressFormatter.formatUnsolvedPrerequisites(
            result.exercise(), progress.getPrerequisiteProgress(result.exercise()), 0);
  }

  /** Adds a failed result for each exercise of {@code deferredModules}, in course order. */
  private List<ExerciseResult> addDeferredResults(
      List<ExerciseResult> results, List<CourseModule> deferredModules) {
    List<ExerciseResult> allResults = new ArrayList<>(results);
    for (CourseModule module : deferredModules) {
      Optional<String> reason = Optional.of(ProgressFormatter.formatDeferral(module));
      module
          .exercises()
          .forEach(exercise -> allResults.add(new ExerciseResult(exercise, reason, List.of())));
    }
    allResults.sort(
        Comparator.comparingInt(result -> getCourse().getModuleOf(result.exercise()).number()));
    return allResults;
  }

  private static ArrayNode toJson(List<ExerciseResult> results) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    for (ExerciseResult result : results) {
      ArrayNode checks =
          array
              .addObject()
              .put("id", result.exercise().id())
              .put("passed", result.isPassed())
              .putArray("checks");
      if (result.checks().isEmpty()) {
        addCheck(checks, "the checks can run", false, result.buildError().orElse(""));
      }
      for (CheckResult check : result.checks()) {
        addCheck(
            checks,
            check.name(),
            check.isPassed(),
            result.buildError().orElse(check.formatFullMessage()));
      }
    }
    return array;
  }

  private static void addCheck(ArrayNode checks, String name, boolean passed, String message) {
    checks.addObject().put("name", name).put("passed", passed).put("message", message);
  }
}
