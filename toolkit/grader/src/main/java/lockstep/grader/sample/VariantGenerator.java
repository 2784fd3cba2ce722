package lockstep.grader.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.grader.execution.Assignment;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;

/**
 * Generates variants of one exercise with their expected points: all for a solution, none for a
 * starter or code that cannot run. A mistake's points come from one run with the other solutions.
 */
final class VariantGenerator {
  private final Assignment assignment;
  private final ExerciseDefinition exercise;
  private final ModuleSources starters;
  private final ModuleSources solutions;
  private final List<ExerciseVariant> alternatives = new ArrayList<>();
  private final List<ExerciseVariant> mistakes = new ArrayList<>();
  private boolean injectionEnabled;

  VariantGenerator(Assignment assignment, ExerciseDefinition exercise, ExerciseRunner runner)
      throws InterruptedException {
    this.assignment = assignment;
    this.exercise = exercise;
    starters = assignment.getStarterSources(exercise);
    solutions = assignment.getSolutionSources(exercise);
    for (ModuleSources patched :
        applyPatches(SolutionPatch.loadAlternatives(solutions.module(), exercise))) {
      alternatives.add(
          new ExerciseVariant(
              VariantKind.ALTERNATIVE, getExerciseFiles(patched), exercise.getMaxPoints()));
    }
    for (ModuleSources patched :
        applyPatches(SolutionPatch.loadMistakes(solutions.module(), exercise))) {
      ExerciseResult result =
          runner.runChecks(
              exercise, patched, RunOptions.ALL.withHiddenChecks().withStopOnTimeout());
      if (result.checks().stream().noneMatch(CheckResult::timedOut)) {
        mistakes.add(
            new ExerciseVariant(
                VariantKind.MISTAKE, getExerciseFiles(patched), result.getPoints()));
      }
    }
  }

  ExerciseDefinition getExercise() {
    return exercise;
  }

  /** Returns whether a variant of {@code kind} with known points exists. */
  boolean supportsKind(VariantKind kind) {
    return switch (kind) {
      case ALTERNATIVE -> !alternatives.isEmpty();
      case MISTAKE -> !mistakes.isEmpty();
      default -> kind.findInjectedStatement().isEmpty() || injectionEnabled;
    };
  }

  ExerciseVariant createVariant(VariantKind kind, Random random) {
    return switch (kind) {
      case SOLUTION ->
          new ExerciseVariant(kind, getExerciseFiles(solutions), exercise.getMaxPoints());
      case ALTERNATIVE -> alternatives.get(random.nextInt(alternatives.size()));
      case MISTAKE -> mistakes.get(random.nextInt(mistakes.size()));
      case HELPER_CLASS -> createHelperClassVariant();
      case STARTER -> new ExerciseVariant(kind, getExerciseFiles(starters), 0);
      case MISSING_FILE -> new ExerciseVariant(kind, Map.of(), 0);
      case SYNTAX_ERROR ->
          createFailingVariant(
              kind,
              solutions,
              ExerciseVariant.withMember(getFirstFileText(solutions), "int unfinished = ;"));
      case RENAMED_METHOD ->
          createFailingVariant(
              kind,
              starters,
              getFirstFileText(starters)
                  .replaceFirst("(?m)^(  public [^=(]* [a-z]\\w*)\\(", "$1Renamed("));
      default ->
          createFailingVariant(
              kind, starters, injectIntoStarter(kind.findInjectedStatement().orElseThrow()));
    };
  }

  private ExerciseVariant createHelperClassVariant() {
    String name = "Notes" + exercise.id().replace('.', '_');
    String path = exercise.getPaths().getFirst();
    String packageName = exercise.files().getFirst().getClassName().replaceFirst("\\.[^.]*$", "");
    Map<String, String> texts =
        getExerciseFiles(
            solutions.withSource(
                path,
                ExerciseVariant.withMember(
                    getFirstFileText(solutions),
                    "private static Object createNotes() { return new " + name + "(); }")));
    texts.put(
        exercise.moduleName() + "/" + SourceRoot.MAIN.toSourcePath(packageName + "." + name),
        "package %s;\n\nclass %s {}\n".formatted(packageName, name));
    return new ExerciseVariant(VariantKind.HELPER_CLASS, texts, exercise.getMaxPoints());
  }

  private ExerciseVariant createFailingVariant(
      VariantKind kind, ModuleSources base, String firstFileText) {
    return new ExerciseVariant(
        kind, getExerciseFiles(base.withSource(exercise.getPaths().getFirst(), firstFileText)), 0);
  }

  private List<ModuleSources> applyPatches(List<SolutionPatch> patches) {
    return patches.stream()
        .filter(patch -> patch.diffs().keySet().stream().allMatch(exercise::ownsPath))
        .map(patch -> patch.applyTo(solutions))
        .toList();
  }

  /**
   * Enables the kinds that inject a statement, unless it would also fail an independent exercise
   * whose application instantiates this exercise's class.
   */
  boolean tryEnableInjection(ExerciseRunner runner) throws InterruptedException {
    ModuleSources injectedSources =
        solutions.withSource(
            exercise.getPaths().getFirst(), injectIntoStarter("throw new Error();"));
    if (runner
        .runChecks(exercise, injectedSources, RunOptions.ALL.withStopOnFailure())
        .buildError()
        .isPresent()) {
      return false;
    }
    for (ExerciseDefinition other : solutions.module().exercises()) {
      boolean independent =
          !other.equals(exercise) && !solutions.module().getPrerequisites(other).contains(exercise);
      if (independent
          && assignment.getExercises().contains(other)
          && !runner
              .runChecks(
                  other, injectedSources, RunOptions.ALL.withHiddenChecks().withStopOnFailure())
              .isPassed()) {
        return false;
      }
    }
    injectionEnabled = true;
    return true;
  }

  private String injectIntoStarter(String statement) {
    return ExerciseVariant.withMember(
        getFirstFileText(starters), "static { if (true) { " + statement + " } }");
  }

  private String getFirstFileText(ModuleSources sources) {
    return sources.texts().getOrDefault(exercise.getPaths().getFirst(), "");
  }

  private Map<String, String> getExerciseFiles(ModuleSources sources) {
    Map<String, String> texts = new TreeMap<>();
    sources
        .getPaths(exercise)
        .forEach(
            path ->
                texts.put(
                    exercise.moduleName() + "/" + path, sources.texts().getOrDefault(path, "")));
    return texts;
  }
}
