package lockstep.authoring.verify;

import java.util.ArrayList;
import java.util.List;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.course.ModuleSources;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;

/** Verifies that a starter compiles and fails every step. */
public final class StarterVerifier {
  private final ExerciseRunner runner;
  private final ExerciseDefinition exercise;
  private final RunOptions options;
  private final List<String> problems = new ArrayList<>();

  private StarterVerifier(ExerciseRunner runner, ExerciseDefinition exercise, RunOptions options) {
    this.runner = runner;
    this.exercise = exercise;
    this.options = options;
  }

  /** Runs the public checks on {@code starters}, and returns one message per problem. */
  public static List<String> findProblems(
      ExerciseRunner runner,
      ExerciseDefinition exercise,
      ModuleSources starters,
      RunOptions options)
      throws InterruptedException {
    StarterVerifier verifier = new StarterVerifier(runner, exercise, options);
    verifier.verifyStarter(starters);
    return verifier.problems;
  }

  private void verifyStarter(ModuleSources starters) throws InterruptedException {
    verifyFailsEveryStep("The starter", starters);
    if (!exercise.prerequisiteIds().isEmpty()) {
      verifyFailsEveryStep(
          "With the solutions of its prerequisites, the starter",
          starters.withSolutions(starters.module().getPrerequisites(exercise)));
    }
  }

  private void verifyFailsEveryStep(String subject, ModuleSources sources)
      throws InterruptedException {
    ExerciseResult result = runner.runChecks(exercise, sources, options.withSkipRestOfFailedStep());
    result
        .buildError()
        .ifPresent(problem -> problems.add(subject + " cannot be built:\n" + problem));
    for (ExerciseStep step : exercise.steps()) {
      if (result.isStepPassed(step.number())) {
        problems.add(subject + " passes step " + step.number() + ", which it must fail.");
      }
      List<CheckResult> checks =
          result.checks().stream().filter(check -> check.step() == step.number()).toList();
      // An incomplete search does not show that the step fails.
      if (checks.stream().noneMatch(ExerciseVerifier::detectsMistake)) {
        checks.stream()
            .filter(CheckResult::isIncomplete)
            .forEach(check -> problems.add(ExerciseVerifier.describeFailure(subject, check)));
      }
    }
  }
}
