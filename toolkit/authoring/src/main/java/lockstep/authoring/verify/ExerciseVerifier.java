package lockstep.authoring.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;

/** Runs the checks of one exercise against its starter, solution, alternatives and mistakes. */
final class ExerciseVerifier {
  private static final int MIN_MISTAKES = 3;

  private final ModuleCompiler compiler;
  private final ExerciseRunner runner;
  private final CourseModule module;
  private final ExerciseDefinition exercise;
  private final RunOptions options;
  private final boolean usesDatabaseServer;
  private final ModuleSources starters;
  private final ModuleSources solutions;
  private final List<String> problems = new ArrayList<>();

  ExerciseVerifier(
      ModuleCompiler compiler,
      ExerciseRunner runner,
      CourseModule module,
      ExerciseDefinition exercise,
      DatabaseEngine engine) {
    options = RunOptions.ALL.withDatabaseEngine(engine);
    usesDatabaseServer = !engine.equals(DatabaseEngine.H2);
    this.compiler = compiler;
    this.runner = runner;
    this.module = module;
    this.exercise = exercise;
    starters = ModuleSources.readStarters(module);
    solutions = starters.withSolutions(module.exercises());
  }

  VerificationReport verify() throws InterruptedException {
    List<SolutionPatch> mistakes =
        usesDatabaseServer ? List.of() : SolutionPatch.loadMistakes(module, exercise);
    List<SolutionPatch> alternatives =
        usesDatabaseServer ? List.of() : SolutionPatch.loadAlternatives(module, exercise);
    problems.addAll(LayoutRules.validateHintCounts(exercise));
    if (!usesDatabaseServer && mistakes.size() < MIN_MISTAKES) {
      problems.add(
          "Found %d mistake patches in solutions/%s/mistakes/%s, but at least %d are required."
              .formatted(mistakes.size(), module.name(), exercise.id(), MIN_MISTAKES));
    }
    Optional<BytecodeRules> starterRules = buildRules("starter", starters);
    Optional<BytecodeRules> solutionRules =
        starterRules.isEmpty() ? starterRules : buildRules("solution", solutions);
    if (solutionRules.isPresent()) {
      problems.addAll(solutionRules.get().validateChecks());
      problems.addAll(solutionRules.get().validateNeeds());
      problems.addAll(StarterVerifier.findProblems(runner, exercise, starters, options));
      // Patch results are meaningless if the unpatched solution already fails.
      if (verifySolution(solutionRules.get())) {
        for (SolutionPatch patch : alternatives) {
          verifyPatch(patch, patched -> verifyPasses(patch.name(), patched));
        }
        for (SolutionPatch patch : mistakes) {
          verifyPatch(patch, patched -> verifyMistakeIsCaught(patch, patched));
        }
      }
    }
    return new VerificationReport(
        exercise, mistakes.size(), alternatives.size(), List.copyOf(problems));
  }

  private Optional<BytecodeRules> buildRules(String variantName, ModuleSources sources)
      throws InterruptedException {
    switch (compiler.build(sources, exercise, exercise.getTestClassNames())) {
      case BuildResult.Success success -> {
        BytecodeRules rules = new BytecodeRules(module, exercise, success);
        problems.addAll(rules.findExposedConstants(variantName));
        return Optional.of(rules);
      }
      case BuildResult.Failure failure -> {
        problems.add("The " + variantName + " cannot be built:\n" + failure.message());
        return Optional.empty();
      }
    }
  }

  private boolean verifySolution(BytecodeRules rules) throws InterruptedException {
    if (!verifyPasses("The solution", solutions)) {
      return false;
    }
    List<ExerciseDefinition> undeclared = new ArrayList<>(module.exercises());
    undeclared.remove(exercise);
    undeclared.removeAll(module.getPrerequisites(exercise));
    undeclared.removeIf(other -> !rules.dependsOn(other));
    if (!undeclared.isEmpty()) {
      String ids = String.join(", ", undeclared.stream().map(ExerciseDefinition::id).toList());
      verifyPasses(
          "'needs' is incomplete: with the starters of " + ids + ", the solution",
          solutions.withStarters(undeclared));
    }
    return true;
  }

  private void verifyPatch(SolutionPatch patch, PatchVerification verification)
      throws InterruptedException {
    if (patch.description().isEmpty()) {
      problems.add(patch.name() + " must start with a one-sentence description.");
    }
    ModuleSources patched;
    try {
      patched = patch.applyTo(solutions);
    } catch (LockstepException invalidPatch) {
      problems.add(String.valueOf(invalidPatch.getMessage()));
      return;
    }
    if (patched.texts().equals(solutions.texts())) {
      problems.add(patch.name() + " changes nothing.");
    } else {
      verification.run(patched);
    }
  }

  private boolean verifyPasses(String subject, ModuleSources sources) throws InterruptedException {
    ExerciseResult result =
        runner.runChecks(exercise, sources, options.withHiddenChecks().withStopOnFailure());
    Optional<CheckResult> failure =
        result.checks().stream().filter(check -> !check.isPassed()).findFirst();
    if (result.buildError().isPresent()) {
      problems.add(subject + " cannot be built:\n" + result.buildError().get());
    } else if (failure.isPresent()) {
      problems.add(describeFailure(subject, failure.get()));
    }
    return result.buildError().isEmpty() && failure.isEmpty();
  }

  private void verifyMistakeIsCaught(SolutionPatch mistake, ModuleSources sources)
      throws InterruptedException {
    if (mistake.caughtBy().isEmpty()) {
      problems.add(
          mistake.name() + " has no 'Caught-by:' line. " + describeCatchingChecks(sources));
    }
    for (String name : mistake.caughtBy()) {
      ExerciseResult result =
          runner.runChecks(exercise, sources, options.withHiddenChecks().withOnlyCheck(name));
      Optional<CheckResult> check =
          result.checks().stream().filter(candidate -> candidate.name().equals(name)).findFirst();
      if (result.buildError().isPresent()) {
        problems.add(mistake.name() + " cannot be built:\n" + result.buildError().get());
      } else if (check.isEmpty()) {
        problems.add(
            mistake.name()
                + " names '"
                + name
                + "', but no check has that name. "
                + describeCatchingChecks(sources));
      } else if (check.get().isPassed()) {
        problems.add(
            mistake.name()
                + " is not caught by '"
                + name
                + "'. "
                + describeCatchingChecks(sources));
      } else if (check.get().isIncomplete()) {
        problems.add(describeFailure(mistake.name(), check.get()));
      } else if (!detectsMistake(check.get())) {
        problems.add(mistake.name() + " could not be run:\n" + check.get().message());
      }
    }
  }

  private String describeCatchingChecks(ModuleSources sources) throws InterruptedException {
    List<String> names =
        runner.runChecks(exercise, sources, options.withHiddenChecks()).checks().stream()
            .filter(ExerciseVerifier::detectsMistake)
            .map(check -> "\n  " + check.name())
            .toList();
    return names.isEmpty()
        ? "No check catches it."
        : "These checks catch it:" + String.join("", names);
  }

  static String describeFailure(String subject, CheckResult check) {
    String verb = check.isIncomplete() ? "has an incomplete search in" : "fails";
    return "%s %s '%s':\n%s".formatted(subject, verb, check.name(), check.formatFullMessage());
  }

  static boolean detectsMistake(CheckResult check) {
    return check.isFailed() && !check.isIncomplete() && check.outcome() != CheckResult.Outcome.LOST;
  }

  private interface PatchVerification {
    void run(ModuleSources patched) throws InterruptedException;
  }
}
