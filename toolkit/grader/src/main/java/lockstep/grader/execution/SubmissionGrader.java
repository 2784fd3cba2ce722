package lockstep.grader.execution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.course.ExerciseDefinition;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.model.CheckRecord;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.OverrideKind;
import lockstep.grader.model.SubmissionResult;
import lockstep.io.LockstepException;
import lockstep.runner.CpuLimits;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;

/**
 * Grades single submissions. Thread-safe; all threads share one compiler JVM, which runs no student
 * code.
 */
public final class SubmissionGrader implements AutoCloseable {
  private final Assignment assignment;
  private final WorkerJvmConfig jvm;
  private final ModuleCompiler compiler;
  private final SharedWorkerPool sharedWorkers;

  public SubmissionGrader(Assignment assignment, WorkerJvmConfig jvm) {
    this.assignment = assignment;
    this.jvm = jvm;
    compiler = ModuleCompiler.createWithReadOnlyCache(assignment.getCourse());
    sharedWorkers = new SharedWorkerPool(compiler, jvm);
  }

  /** Returns whether an exercise has no reusable result in {@code previousGrades}. */
  public boolean needsExecution(PreparedSubmission submission, List<ExerciseGrade> previousGrades) {
    return !submission.sources().isEmpty()
        && findReusableGrades(submission, previousGrades).size() < assignment.getExercises().size();
  }

  /**
   * Runs the exercises that have no result in {@code previousGrades} with the same input digest.
   *
   * @param overrides the student's overrides; an incomplete search in an overridden exercise needs
   *     no review
   * @throws SerialRetryException after a timeout, crash or internal error, unless in serial mode
   */
  public SubmissionResult gradeSubmission(
      PreparedSubmission submission,
      List<ExerciseGrade> previousGrades,
      List<GradeOverride> overrides,
      ExecutionMode mode)
      throws SerialRetryException, InterruptedException {
    if (submission.sources().isEmpty()) {
      return SubmissionResult.ofUngraded(
          GradingStatus.NOT_SUBMITTED, "The submission directory is empty.");
    }
    Map<String, ExerciseGrade> grades = findReusableGrades(submission, previousGrades);
    List<ExerciseDefinition> pendingExercises =
        assignment.getExercises().stream()
            .filter(exercise -> !grades.containsKey(exercise.id()))
            .toList();
    try (ExerciseRunner runner = new ExerciseRunner(compiler, jvm, mode.getLimits());
        SharedWorkerLease sharedWorker = new SharedWorkerLease(sharedWorkers, mode)) {
      new SubmissionGradingSession(assignment, submission, runner, sharedWorker, mode)
          .gradeExercises(pendingExercises)
          .forEach(grade -> grades.put(grade.id(), grade));
    } catch (RuntimeException internalError) {
      if (mode != ExecutionMode.SERIAL) {
        throw new SerialRetryException();
      }
      return SubmissionResult.ofUngraded(
          GradingStatus.ERROR,
          internalError instanceof LockstepException
              ? String.valueOf(internalError.getMessage())
              : internalError.toString());
    }
    List<SubmissionResult.GradedFile> files =
        submission.sources().stream()
            .map(
                source ->
                    new SubmissionResult.GradedFile(
                        source.module() + "/" + source.path(), source.origin(), source.sha256()))
            .toList();
    SubmissionResult result =
        new SubmissionResult(
            GradingStatus.GRADED,
            "",
            files,
            submission.repairs(),
            assignment.getExerciseIds().stream().map(grades::get).toList());
    return describeEditedGivenFiles(result, submission)
        .or(() -> describeIncompleteSearches(result, overrides))
        .map(result::withReviewReason)
        .orElse(result);
  }

  /** Code that calls a member added to a given class fails here but compiled for the student. */
  private static Optional<String> describeEditedGivenFiles(
      SubmissionResult result, PreparedSubmission submission) {
    List<String> uncompilableIds =
        result.exercises().stream()
            .filter(
                grade -> grade.points() < grade.maxPoints() && grade.studentRun().hasBuildError())
            .map(ExerciseGrade::id)
            .toList();
    if (uncompilableIds.isEmpty() || submission.editedGivenFiles().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "The code for %s does not compile with the course's given code and may depend on the edits to %s."
            .formatted(
                String.join(", ", uncompilableIds),
                String.join(", ", submission.editedGivenFiles())));
  }

  /** An incomplete race search neither passes nor fails, so the instructor decides the points. */
  private Optional<String> describeIncompleteSearches(
      SubmissionResult result, List<GradeOverride> overrides) {
    List<String> descriptions = new ArrayList<>();
    for (ExerciseGrade grade : result.exercises()) {
      if (overrides.stream()
          .anyMatch(override -> override.matches(grade.id(), OverrideKind.POINTS))) {
        continue;
      }
      ExerciseDefinition exercise = assignment.getCourse().getExercise(grade.id());
      for (CheckRecord check : grade.findUndecidedChecks(exercise)) {
        descriptions.add(
            "The search of check '%s' in exercise %s is incomplete: %s"
                .formatted(check.name(), grade.id(), check.formatForInstructor()));
      }
    }
    return descriptions.isEmpty()
        ? Optional.empty()
        : Optional.of(String.join("\n", descriptions) + "\nAdd an override to set the points.");
  }

  /**
   * Runs the checks on the solutions. A failure means that the course or the machine is broken.
   *
   * @throws LockstepException if a solution does not pass
   */
  public void requireSolutionsToPass(ExecutionMode mode) throws InterruptedException {
    try (ExerciseRunner runner = new ExerciseRunner(compiler, jvm, CpuLimits.DEFAULT);
        SharedWorkerLease sharedWorker = new SharedWorkerLease(sharedWorkers, mode)) {
      for (ExerciseDefinition exercise : assignment.getExercises()) {
        ExerciseResult exerciseResult = runSolution(exercise, sharedWorker, runner);
        if (!exerciseResult.isPassed()) {
          String reason =
              exerciseResult
                  .buildError()
                  .or(
                      () ->
                          exerciseResult.checks().stream()
                              .filter(check -> !check.isPassed())
                              .findFirst()
                              .map(check -> check.name() + "\n" + check.formatFullMessage()))
                  .orElse("A step has no check.");
          throw new LockstepException(
              "Nothing was graded, because the solution to %s does not pass on this machine. Run verify %1$s.\n%s"
                  .formatted(exercise.id(), reason));
        }
      }
    }
  }

  /** The shared JVM runs first, so that the solutions warm it up for the submissions. */
  private ExerciseResult runSolution(
      ExerciseDefinition exercise, SharedWorkerLease sharedWorker, ExerciseRunner privateRunner)
      throws InterruptedException {
    RunOptions options = RunOptions.ALL.withHiddenChecks().withStopOnFailure();
    SharedWorkerLease.TestClassRun run =
        runner -> runner.runChecks(exercise, assignment.getSolutionSources(exercise), options);
    try {
      Optional<ExerciseResult> pass = sharedWorker.tryPass(run, 0);
      return pass.isPresent() ? pass.get() : run.runWith(privateRunner);
    } catch (SerialRetryException timeout) {
      return run.runWith(privateRunner);
    }
  }

  @Override
  public void close() {
    sharedWorkers.close();
    compiler.close();
  }

  private Map<String, ExerciseGrade> findReusableGrades(
      PreparedSubmission submission, List<ExerciseGrade> previousGrades) {
    Map<String, ExerciseGrade> reusableGrades = new HashMap<>();
    for (ExerciseDefinition exercise : assignment.getExercises()) {
      previousGrades.stream()
          .filter(grade -> grade.id().equals(exercise.id()))
          .filter(
              grade ->
                  grade.inputDigest().equals(assignment.computeInputDigest(exercise, submission)))
          .forEach(grade -> reusableGrades.put(grade.id(), grade.withPointsOf(exercise)));
    }
    return reusableGrades;
  }
}
