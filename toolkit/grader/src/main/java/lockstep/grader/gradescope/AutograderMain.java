package lockstep.grader.gradescope;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lockstep.course.ExerciseDefinition;
import lockstep.course.selection.NeedsReviewException;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.ExecutionMode;
import lockstep.grader.execution.SerialRetryException;
import lockstep.grader.execution.SubmissionGrader;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.submission.RawSubmission;
import lockstep.grader.submission.SubmissionReader;
import lockstep.io.VersionedJson;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;

/**
 * The entry point of the bundle's scripts. It runs as root and runs student code as user nobody.
 */
public final class AutograderMain {
  private static final List<String> RUN_AS_NOBODY_COMMAND =
      List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--no-new-privs");

  private AutograderMain() {}

  /**
   * Runs one phase of the autograder.
   *
   * @param arguments {@code prepare}, {@code precheck} or {@code grade}, then the bundle directory
   */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, SerialRetryException {
    Path bundleDirectory = Path.of(arguments[1]);
    Assignment assignment = BundleManifest.loadAssignment(bundleDirectory);
    if (arguments[0].equals("prepare")) {
      prepareImage(assignment);
      return;
    }
    try (SubmissionGrader grader =
        new SubmissionGrader(
            assignment,
            WorkerJvmConfig.forCourse(bundleDirectory).withWrapperCommand(RUN_AS_NOBODY_COMMAND))) {
      if (arguments[0].equals("precheck")) {
        grader.requireSolutionsToPass(ExecutionMode.SERIAL);
      } else {
        SubmissionResult result =
            gradeSubmission(assignment, grader, bundleDirectory.resolveSibling("submission"));
        VersionedJson.write(
            bundleDirectory.resolveSibling("results/results.json"), GradescopeResults.of(result));
      }
    }
  }

  /** Caches the class data sharing archive and the compiled checks in the image. */
  private static void prepareImage(Assignment assignment) throws InterruptedException {
    ExerciseRunner.createClassArchive(assignment.getCourse().root());
    try (ModuleCompiler compiler = new ModuleCompiler(assignment.getCourse())) {
      for (ExerciseDefinition exercise : assignment.getExercises()) {
        compiler.build(
            assignment.getSolutionSources(exercise),
            exercise,
            Stream.concat(
                    Stream.of(exercise.testClassName()), exercise.hiddenTestClassName().stream())
                .toList());
      }
    }
  }

  private static SubmissionResult gradeSubmission(
      Assignment assignment, SubmissionGrader grader, Path submissionDirectory)
      throws InterruptedException, SerialRetryException {
    try {
      PreparedSubmission submission =
          new SubmissionReader(assignment.getCourse(), assignment.getExercises())
              .readSubmission(RawSubmission.of(submissionDirectory));
      return grader.gradeSubmission(submission, List.of(), List.of(), ExecutionMode.SERIAL);
    } catch (NeedsReviewException e) {
      return SubmissionResult.ofUngraded(
          GradingStatus.NEEDS_REVIEW, e.getMessage() + " Fix this and submit again.");
    }
  }
}
