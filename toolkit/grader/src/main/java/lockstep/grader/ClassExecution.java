package lockstep.grader;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.ExecutionMode;
import lockstep.grader.execution.SerialRetryException;
import lockstep.grader.execution.SubmissionGrader;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.overrides.OverrideTable;
import lockstep.grader.store.GradingOutputDirectory;
import lockstep.grader.store.StoredSubmission;
import lockstep.runner.OrderedParallelExecutor;

/** Runs the checks of a class. Submissions with the same sources run once. */
final class ClassExecution {
  private final Assignment assignment;
  private final SubmissionGrader grader;
  private final GradingOutputDirectory outputDirectory;
  private final OverrideTable overrides;
  private final Map<String, StudentRecord> previousRecords;
  private final AtomicInteger executedCount = new AtomicInteger();

  /** The results by student id, or none if the submissions need a serial retry. */
  private record GradingAttempt(
      List<StoredSubmission> submissions, Map<String, SubmissionResult> results) {}

  ClassExecution(
      Assignment assignment,
      SubmissionGrader grader,
      GradingOutputDirectory outputDirectory,
      OverrideTable overrides,
      Map<String, StudentRecord> previousRecords) {
    this.assignment = assignment;
    this.grader = grader;
    this.outputDirectory = outputDirectory;
    this.overrides = overrides;
    this.previousRecords = previousRecords;
  }

  int getExecutedCount() {
    return executedCount.get();
  }

  /** Returns the results by student id. */
  Map<String, SubmissionResult> gradeSubmissions(
      Collection<StoredSubmission> submissions, int jobCount, GradingProgressListener listener)
      throws InterruptedException {
    Map<String, List<StoredSubmission>> submissionsByDigest =
        submissions.stream()
            .collect(groupingBy(StoredSubmission::computeDigest, LinkedHashMap::new, toList()));
    ExecutionMode mode = ExecutionMode.forClassSize(submissionsByDigest.size());
    SolutionPrecheck solutionPrecheck = new SolutionPrecheck(grader, mode);
    Map<String, SubmissionResult> results = new HashMap<>();
    List<List<StoredSubmission>> retryQueue = new ArrayList<>();
    Runnable progressReporter =
        () ->
            listener.onProgress(
                results.size(), retryQueue.stream().mapToInt(List::size).sum(), submissions.size());
    progressReporter.run();
    OrderedParallelExecutor.<List<StoredSubmission>, GradingAttempt>run(
        List.copyOf(submissionsByDigest.values()),
        jobCount,
        equalSubmissions -> gradeEqualSubmissions(equalSubmissions, mode, solutionPrecheck),
        attempt -> {
          results.putAll(attempt.results());
          if (attempt.results().isEmpty()) {
            retryQueue.add(attempt.submissions());
          }
          progressReporter.run();
        });
    while (!retryQueue.isEmpty()) {
      results.putAll(
          gradeEqualSubmissions(retryQueue.removeFirst(), ExecutionMode.SERIAL, solutionPrecheck)
              .results());
      progressReporter.run();
    }
    return results;
  }

  private GradingAttempt gradeEqualSubmissions(
      List<StoredSubmission> submissions, ExecutionMode mode, SolutionPrecheck solutionPrecheck)
      throws InterruptedException {
    try {
      List<ExerciseGrade> sharedGrades =
          new ArrayList<>(
              outputDirectory.readPendingResults(submissions.getFirst().computeDigest()));
      submissions.forEach(submission -> sharedGrades.addAll(getPreviousGrades(submission)));
      Map<String, SubmissionResult> results = new HashMap<>();
      for (StoredSubmission submission : submissions) {
        SubmissionResult result = gradeSubmission(submission, sharedGrades, mode, solutionPrecheck);
        results.put(submission.getId(), result);
        sharedGrades.clear();
        sharedGrades.addAll(result.exercises());
      }
      return new GradingAttempt(submissions, results);
    } catch (SerialRetryException e) {
      return new GradingAttempt(submissions, Map.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SubmissionResult gradeSubmission(
      StoredSubmission submission,
      List<ExerciseGrade> previousGrades,
      ExecutionMode mode,
      SolutionPrecheck solutionPrecheck)
      throws SerialRetryException, IOException, InterruptedException {
    PreparedSubmission prepared = submission.prepared();
    if (prepared == null) {
      return Objects.requireNonNull(submission.fixedResult()).withPointsOf(assignment.getCourse());
    }
    List<GradeOverride> studentOverrides = overrides.getOverrides(submission.getId());
    if (!grader.needsExecution(prepared, previousGrades)) {
      return grader.gradeSubmission(prepared, previousGrades, studentOverrides, mode);
    }
    solutionPrecheck.runUnlessStarted();
    SubmissionResult result =
        grader.gradeSubmission(prepared, previousGrades, studentOverrides, mode);
    solutionPrecheck.awaitSuccess();
    executedCount.incrementAndGet();
    outputDirectory.writePendingResults(submission.computeDigest(), result.exercises());
    return result;
  }

  private List<ExerciseGrade> getPreviousGrades(StoredSubmission submission) {
    StudentRecord previousRecord = previousRecords.get(submission.getId());
    return previousRecord == null ? List.of() : previousRecord.result().exercises();
  }
}
