package lockstep.grader;

/** Receives progress updates on the thread that called {@link GradingRun#gradeClass}. */
public interface GradingProgressListener {
  /**
   * Called at the start and after each submission.
   *
   * @param retryCount the number of submissions that timed out or crashed and await a serial retry
   */
  void onProgress(int completedCount, int retryCount, int totalCount);
}
