package lockstep.grader.submission;

import java.time.LocalDateTime;
import lockstep.grader.model.SubmissionTiming;

/**
 * A top-level entry of a download, with what its name states.
 *
 * @param attempt the text that distinguishes a student's attempts; empty if the platform exports
 *     only the current attempt
 */
record ParsedEntry(
    FileNode node, StudentIdentity identity, SubmissionTiming timing, String attempt) {
  static ParsedEntry of(FileNode node, StudentIdentity identity) {
    return new ParsedEntry(node, identity, SubmissionTiming.UNKNOWN, "");
  }

  static ParsedEntry ofUnidentified(FileNode node, String reviewReason) {
    return of(node, StudentIdentity.ofUnidentifiedFile(node.getName(), reviewReason));
  }

  static ParsedEntry ofAttempt(FileNode node, StudentIdentity identity, String timestamp) {
    String submittedAt =
        LocalizedTimeParser.parseDateTime(timestamp).map(LocalDateTime::toString).orElse(null);
    return new ParsedEntry(
        node, identity, new SubmissionTiming(submittedAt, false, null), timestamp);
  }
}
