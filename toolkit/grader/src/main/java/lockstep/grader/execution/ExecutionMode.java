package lockstep.grader.execution;

import java.time.Duration;
import lockstep.runner.CpuLimits;

/** Whether a submission runs concurrently with other submissions, and in which JVMs. */
public enum ExecutionMode {
  /** Concurrent, with short CPU limits. The first timeout or crash causes a serial retry. */
  PARALLEL,
  /** Like {@link #PARALLEL}, but each test class first runs in a JVM that submissions share. */
  SHARED,
  /** One submission at a time, with the same CPU limits as on the student's machine. */
  SERIAL;

  // With fewer submissions, the warm-up of the shared JVMs costs more time than they save.
  private static final int MIN_SUBMISSIONS_FOR_SHARING = 8;

  /**
   * Returns the mode for the first attempt to grade {@code submissionCount} distinct submissions.
   */
  public static ExecutionMode forClassSize(int submissionCount) {
    return submissionCount < MIN_SUBMISSIONS_FOR_SHARING ? PARALLEL : SHARED;
  }

  CpuLimits getLimits() {
    return this == SERIAL
        ? CpuLimits.DEFAULT
        : new CpuLimits(Duration.ofSeconds(3), Duration.ofSeconds(20));
  }
}
