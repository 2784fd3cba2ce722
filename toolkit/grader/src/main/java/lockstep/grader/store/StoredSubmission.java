package lockstep.grader.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.FormatVersion;
import lockstep.io.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * A student's current submission, stored so that a later run can grade it without its download.
 *
 * @param input the path of the download that contained it
 * @param reviewReason the gradebook's reason for a review, such as a draft; empty if it has none
 * @param prepared null if there are no sources to run
 * @param fixedResult the result if {@code prepared} is null: the submission is unreadable, or
 *     release 1.0 graded it and stored no sources
 * @param replacedDigests the digests of the student's earlier submissions
 */
public record StoredSubmission(
    int format,
    StudentIdentity identity,
    String input,
    SubmissionTiming timing,
    String reviewReason,
    @Nullable PreparedSubmission prepared,
    @Nullable SubmissionResult fixedResult,
    List<String> replacedDigests) {

  public static StoredSubmission ofSources(
      StudentIdentity identity,
      String input,
      SubmissionTiming timing,
      PreparedSubmission prepared) {
    return new StoredSubmission(
        FormatVersion.CURRENT, identity, input, timing, "", prepared, null, List.of());
  }

  public static StoredSubmission ofResult(
      StudentIdentity identity, String input, SubmissionTiming timing, SubmissionResult result) {
    return new StoredSubmission(
        FormatVersion.CURRENT, identity, input, timing, "", null, result, List.of());
  }

  public StoredSubmission withTiming(SubmissionTiming newTiming) {
    return new StoredSubmission(
        format, identity, input, newTiming, reviewReason, prepared, fixedResult, replacedDigests);
  }

  public StoredSubmission withReviewReason(String newReason) {
    return new StoredSubmission(
        format, identity, input, timing, newReason, prepared, fixedResult, replacedDigests);
  }

  /** Returns this submission as the successor of {@code previous}. */
  public StoredSubmission withPredecessor(StoredSubmission previous) {
    Set<String> digests = new TreeSet<>(previous.replacedDigests);
    digests.add(previous.computeDigest());
    digests.remove(computeDigest());
    return new StoredSubmission(
        format, identity, input, timing, reviewReason, prepared, fixedResult, List.copyOf(digests));
  }

  public String getId() {
    return identity.id();
  }

  /** Returns whether the student's directory was empty. */
  public boolean isEmpty() {
    return prepared != null && prepared.sources().isEmpty();
  }

  /** Hashes the sources, without their names in the download, or else the fixed result. */
  public String computeDigest() {
    return Sha256.hash(
        prepared == null
            ? Objects.requireNonNull(fixedResult).cause() + fixedResult.computeSourceDigest()
            : prepared.sources().stream()
                .map(source -> source.module() + "/" + source.path() + Sha256.hash(source.text()))
                .sorted()
                .collect(joining()));
  }
}
