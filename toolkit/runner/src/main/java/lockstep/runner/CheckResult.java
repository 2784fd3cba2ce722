package lockstep.runner;

import java.util.Optional;
import lockstep.checks.DeclaredCheck;

/**
 * The result of one check.
 *
 * @param hidden whether it is one of the instructor's hidden checks
 * @param message why the check did not pass; has no meaning if it passed
 * @param raceTrace the failing schedule, if a race failed after its actors started
 * @param output the first 4,000 bytes that the code printed
 * @param searchSummary for a race, which schedules were explored
 * @param timedOut whether the code was still running when a time limit expired
 * @param replayed whether {@link RunOptions#replayToken} selected this check
 */
public record CheckResult(
    String name,
    int step,
    boolean hidden,
    Outcome outcome,
    String message,
    Optional<RaceTrace> raceTrace,
    String output,
    Optional<String> searchSummary,
    boolean timedOut,
    boolean replayed) {

  /** How a check ended. Only {@link #PASSED} earns points. Grading records store these names. */
  public enum Outcome {
    PASSED,
    FAILED,
    /** The code exceeded a limit on time, memory, threads or output. */
    STOPPED,
    /** The worker crashed, was killed or exited without a request. The code may be correct. */
    LOST,
    /** No schedule of a race failed, but the search was not exhaustive. The code may be correct. */
    INCOMPLETE,
    NOT_RUN
  }

  static CheckResult ofNotRun(DeclaredCheck check, boolean hidden, String reason) {
    return of(check.name(), check.step(), hidden, Outcome.NOT_RUN, reason);
  }

  static CheckResult ofPassed(DeclaredCheck check, boolean hidden) {
    return of(check.name(), check.step(), hidden, Outcome.PASSED, "");
  }

  private static CheckResult of(
      String name, int step, boolean hidden, Outcome outcome, String message) {
    return new CheckResult(
        name, step, hidden, outcome, message, Optional.empty(), "", Optional.empty(), false, false);
  }

  /** Returns a copy in which only the outcome comes from the worker. */
  public CheckResult withoutText() {
    return of(name, step, hidden, outcome, "");
  }

  public boolean isPassed() {
    return outcome == Outcome.PASSED;
  }

  public boolean isIncomplete() {
    return outcome == Outcome.INCOMPLETE;
  }

  /** Returns whether the check ran and did not pass, which includes an incomplete search. */
  public boolean isFailed() {
    return outcome != Outcome.PASSED && outcome != Outcome.NOT_RUN;
  }

  /** Returns the message as plain text, between the timeline and replay token of a failed race. */
  public String formatFullMessage() {
    return raceTrace.map(trace -> trace.formatWithMessage(message)).orElse(message);
  }
}
