package lockstep.grader.execution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.ExerciseRun;
import lockstep.io.LockstepException;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks of one submission. In shared mode, each test class first runs in a shared JVM.
 * Unless it passes there, it runs in a private JVM, which no other submission uses.
 *
 * <p>Student code could copy data from a solution or a hidden test into a later failure message.
 * The private JVM is therefore replaced before a run whose messages the student can read.
 *
 * <p>No check is skipped after a failure: its changes to static fields can affect a later step, as
 * they do on the student's machine.
 */
final class SubmissionGradingSession {
  private final Assignment assignment;
  private final PreparedSubmission submission;
  private final ExerciseRunner runner;
  private final SharedWorkerLease sharedWorker;
  private final ExecutionMode mode;
  private final Set<ExerciseDefinition> timedOutExercises = new HashSet<>();
  private boolean workerHasConfidentialData;

  SubmissionGradingSession(
      Assignment assignment,
      PreparedSubmission submission,
      ExerciseRunner runner,
      SharedWorkerLease sharedWorker,
      ExecutionMode mode) {
    this.assignment = assignment;
    this.submission = submission;
    this.runner = runner;
    this.sharedWorker = sharedWorker;
    this.mode = mode;
  }

  /** Runs the public checks of all {@code exercises} first, so that one JVM is usually enough. */
  List<ExerciseGrade> gradeExercises(List<ExerciseDefinition> exercises)
      throws SerialRetryException, InterruptedException {
    Map<ExerciseDefinition, ExerciseResult> publicResults = new HashMap<>();
    for (ExerciseDefinition exercise : exercises) {
      if (isAttempted(exercise)
          && assignment.getPrerequisites(exercise).stream()
              .noneMatch(timedOutExercises::contains)) {
        publicResults.put(exercise, runPublicChecks(exercise));
      }
    }
    List<ExerciseGrade> grades = new ArrayList<>();
    for (ExerciseDefinition exercise : exercises) {
      ExerciseResult result = publicResults.get(exercise);
      if (result != null) {
        grades.add(completeGrade(result));
      } else if (isAttempted(exercise)) {
        grades.add(gradeWithSolutionsFirst(exercise));
      } else {
        grades.add(
            createGrade(
                exercise, ExerciseRun.ofSkipped("Not attempted: the starter is unchanged."), null));
      }
    }
    return grades;
  }

  private ExerciseGrade completeGrade(ExerciseResult publicResult)
      throws SerialRetryException, InterruptedException {
    ExerciseDefinition exercise = publicResult.exercise();
    ExerciseResult studentResult = addHiddenChecks(publicResult, getStudentSources(exercise));
    boolean needsSolutionRun =
        !studentResult.isPassed() && !assignment.getPrerequisites(exercise).isEmpty();
    return createGrade(
        exercise,
        ExerciseRun.ofStudentCode(studentResult),
        needsSolutionRun ? ExerciseRun.ofCodeWithSolutions(runWithSolutions(exercise)) : null);
  }

  /**
   * Avoids one timeout per step when a prerequisite timed out and the run with solutions passes.
   */
  private ExerciseGrade gradeWithSolutionsFirst(ExerciseDefinition exercise)
      throws SerialRetryException, InterruptedException {
    ExerciseResult solutionResult = runWithSolutions(exercise);
    ExerciseRun studentRun =
        solutionResult.isPassed()
            ? ExerciseRun.ofSkipped(
                "Not run on your own code, because a prerequisite exercise timed out.")
            : ExerciseRun.ofStudentCode(
                addHiddenChecks(runPublicChecks(exercise), getStudentSources(exercise)));
    return createGrade(exercise, studentRun, ExerciseRun.ofCodeWithSolutions(solutionResult));
  }

  private ExerciseResult runPublicChecks(ExerciseDefinition exercise)
      throws SerialRetryException, InterruptedException {
    return runPublicChecks(exercise, getStudentSources(exercise), /* confidential= */ false);
  }

  private ExerciseResult runWithSolutions(ExerciseDefinition exercise)
      throws SerialRetryException, InterruptedException {
    ModuleSources sources =
        getStudentSources(exercise).withSolutions(assignment.getPrerequisites(exercise));
    return addHiddenChecks(runPublicChecks(exercise, sources, /* confidential= */ true), sources);
  }

  private ExerciseResult runPublicChecks(
      ExerciseDefinition exercise, ModuleSources sources, boolean confidential)
      throws SerialRetryException, InterruptedException {
    RunOptions options = applyMode(RunOptions.ALL);
    Optional<ExerciseResult> pass =
        sharedWorker.tryPass(
            shared -> shared.runChecks(exercise, sources, options.withOnlyRacesAfterFailure()), 0);
    if (pass.isPresent()) {
      return pass.get();
    }
    if (workerHasConfidentialData && !confidential) {
      runner.replaceWorker();
    }
    workerHasConfidentialData = confidential;
    return validateResult(runner.runChecks(exercise, sources, createPrivateOptions()), 0);
  }

  private ExerciseResult addHiddenChecks(ExerciseResult publicResult, ModuleSources sources)
      throws SerialRetryException, InterruptedException {
    if (publicResult.exercise().hiddenTestClassName().isEmpty()) {
      return publicResult;
    }
    SharedWorkerLease.TestClassRun run =
        anyRunner -> anyRunner.runHiddenChecks(publicResult, sources, applyMode(RunOptions.ALL));
    int publicCheckCount = publicResult.checks().size();
    Optional<ExerciseResult> pass = sharedWorker.tryPass(run, publicCheckCount);
    if (pass.isPresent()) {
      return pass.get();
    }
    workerHasConfidentialData = true;
    return validateResult(
        runner.runHiddenChecks(publicResult, sources, createPrivateOptions()), publicCheckCount);
  }

  private RunOptions createPrivateOptions() {
    return applyMode(RunOptions.ALL).withPassedRaces(sharedWorker.getPassedCheckNames());
  }

  private RunOptions applyMode(RunOptions options) {
    return mode != ExecutionMode.SERIAL ? options.withStopOnTimeout() : options;
  }

  private ExerciseResult validateResult(ExerciseResult result, int earlierCheckCount)
      throws SerialRetryException {
    sharedWorker.requireFailuresConfirmed(
        result.checks().subList(earlierCheckCount, result.checks().size()));
    for (CheckResult check : result.checks()) {
      boolean workerCrashed = check.outcome() == CheckResult.Outcome.LOST;
      if (mode != ExecutionMode.SERIAL && (workerCrashed || check.timedOut())) {
        throw new SerialRetryException();
      }
      if (workerCrashed) {
        throw new LockstepException(
            "Exercise " + result.exercise().id() + " could not be checked. " + check.message());
      }
      if (check.timedOut()) {
        timedOutExercises.add(result.exercise());
      }
    }
    return result;
  }

  private boolean isAttempted(ExerciseDefinition exercise) {
    Map<String, String> starters = assignment.getStarterSources(exercise).texts();
    return submission.getModuleSources(exercise.moduleName()).stream()
        .filter(source -> exercise.ownsPath(source.path()))
        .anyMatch(
            source ->
                !source.text().strip().equals(starters.getOrDefault(source.path(), "").strip()));
  }

  private ModuleSources getStudentSources(ExerciseDefinition exercise) {
    return submission.applyTo(assignment.getStarterSources(exercise));
  }

  private ExerciseGrade createGrade(
      ExerciseDefinition exercise, ExerciseRun studentRun, @Nullable ExerciseRun solutionRun) {
    List<String> prerequisiteIds =
        assignment.getPrerequisites(exercise).stream().map(ExerciseDefinition::id).toList();
    return ExerciseGrade.of(
        exercise,
        prerequisiteIds,
        assignment.computeInputDigest(exercise, submission),
        studentRun,
        solutionRun);
  }
}
