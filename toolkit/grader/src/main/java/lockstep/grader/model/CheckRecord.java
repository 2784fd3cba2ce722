package lockstep.grader.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.Optional;
import lockstep.race.timeline.Timeline;
import lockstep.runner.CheckResult;
import lockstep.runner.CheckResult.Outcome;
import lockstep.runner.RaceTrace;
import org.jspecify.annotations.Nullable;

/**
 * The stored result of one check. A hidden check, and any check in a run with solutions, has text
 * only in {@code staffMessage}, which students never see.
 *
 * @param message the failure message; in a record of release 1.0 it includes a race's timeline and
 *     replay token
 * @param timeline the failing schedule of a race, or null
 * @param replayToken the token of that schedule, or null
 * @param output what the code printed during a check that did not pass
 * @param staffMessage the failure message of a confidential check
 * @param staffTrace the failing schedule of a confidential race, or null
 */
public record CheckRecord(
    String name,
    int step,
    boolean hidden,
    Outcome outcome,
    String message,
    @JsonInclude(Include.NON_NULL) @Nullable Timeline timeline,
    @JsonInclude(Include.NON_NULL) @Nullable String replayToken,
    String output,
    String staffMessage,
    @JsonInclude(Include.NON_NULL) @Nullable RaceTrace staffTrace) {

  static CheckRecord of(CheckResult check, boolean usesSolutions) {
    boolean confidential = usesSolutions || check.hidden();
    Optional<RaceTrace> trace = confidential ? Optional.empty() : check.raceTrace();
    return new CheckRecord(
        check.name(),
        check.step(),
        check.hidden(),
        check.outcome(),
        confidential ? "" : check.message(),
        trace.map(RaceTrace::timeline).orElse(null),
        trace.map(RaceTrace::replayToken).orElse(null),
        confidential || check.isPassed() ? "" : check.output(),
        confidential ? check.message() : "",
        confidential ? check.raceTrace().orElse(null) : null);
  }

  public boolean isPassed() {
    return outcome == Outcome.PASSED;
  }

  /** Returns whether a race found no failing schedule but did not explore all of them. */
  public boolean isIncomplete() {
    return outcome == Outcome.INCOMPLETE;
  }

  /** Returns whether the check ran and neither passed nor ended with an incomplete search. */
  public boolean isConclusiveFailure() {
    return wasRun() && !isPassed() && !isIncomplete();
  }

  public boolean wasRun() {
    return outcome != Outcome.NOT_RUN;
  }

  /** Returns the timeline, message and replay token that the student may see, as plain text. */
  public String formatForStudent() {
    return timeline == null || replayToken == null
        ? message
        : new RaceTrace(timeline, replayToken).formatWithMessage(message);
  }

  /** Like {@link #formatForStudent}, but includes a confidential message. */
  public String formatForInstructor() {
    return revealConfidentialText().formatForStudent();
  }

  /** Returns a copy for staff pages, in which a confidential failure is an ordinary one. */
  public CheckRecord revealConfidentialText() {
    return new CheckRecord(
        name,
        step,
        hidden,
        outcome,
        staffMessage.isEmpty() ? message : staffMessage,
        staffTrace == null ? timeline : staffTrace.timeline(),
        staffTrace == null ? replayToken : staffTrace.replayToken(),
        output,
        "",
        null);
  }
}
