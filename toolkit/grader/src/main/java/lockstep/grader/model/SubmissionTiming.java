package lockstep.grader.model;

import org.jspecify.annotations.Nullable;

/**
 * What a learning platform states about the time of a submission.
 *
 * @param submittedAt an ISO local date and time, in the time zone of the platform; null if unknown
 * @param late whether the platform flags the submission as late
 * @param lateSeconds how late the platform says that it is; null if it does not say
 */
public record SubmissionTiming(
    @Nullable String submittedAt, boolean late, @Nullable Long lateSeconds) {
  public static final SubmissionTiming UNKNOWN = new SubmissionTiming(null, false, null);
}
