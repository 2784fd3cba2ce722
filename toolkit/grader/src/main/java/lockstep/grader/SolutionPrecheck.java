package lockstep.grader;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import lockstep.grader.execution.ExecutionMode;
import lockstep.grader.execution.SubmissionGrader;

/**
 * Checks the solutions once, in parallel with the first submissions. No new result is stored until
 * they have passed.
 */
final class SolutionPrecheck {
  private final FutureTask<Boolean> task;

  SolutionPrecheck(SubmissionGrader grader, ExecutionMode mode) {
    task =
        new FutureTask<>(
            () -> {
              grader.requireSolutionsToPass(mode);
              return true;
            });
  }

  void runUnlessStarted() {
    task.run();
  }

  void awaitSuccess() throws InterruptedException {
    try {
      task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
