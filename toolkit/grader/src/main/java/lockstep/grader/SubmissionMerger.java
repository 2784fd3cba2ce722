package lockstep.grader;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lockstep.course.selection.NeedsReviewException;
import lockstep.grader.execution.Assignment;
import lockstep.grader.gradebook.ResolvedDownload;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.store.GradingOutputDirectory;
import lockstep.grader.store.StoredSubmission;
import lockstep.grader.submission.RawSubmission;
import lockstep.grader.submission.SubmissionReader;
import lockstep.io.LockstepException;
import lockstep.runner.OrderedParallelExecutor;

/** Adds the submissions of a download to those of earlier runs. */
final class SubmissionMerger {
  private final SubmissionReader reader;
  private final GradingRequest request;
  private final boolean earlierRunHadGradebook;
  private final List<String> notes;

  SubmissionMerger(
      Assignment assignment,
      GradingRequest request,
      boolean earlierRunHadGradebook,
      List<String> notes) {
    this.earlierRunHadGradebook = earlierRunHadGradebook;
    reader = new SubmissionReader(assignment.getCourse(), assignment.getExercises());
    this.request = request;
    this.notes = notes;
  }

  /** Returns the current submission of every student, by id. */
  Map<String, StoredSubmission> mergeDownload(
      ResolvedDownload download, Map<String, StoredSubmission> storedSubmissions)
      throws IOException, InterruptedException {
    String input = request.input().toRealPath().toString();
    Map<String, StoredSubmission> merged = new TreeMap<>();
    OrderedParallelExecutor.<RawSubmission, StoredSubmission>run(
        download.getSubmissions(),
        request.jobCount(),
        rawSubmission -> readSubmission(rawSubmission, input),
        submission -> merged.put(submission.getId(), submission));
    List<StoredSubmission> keptSubmissions = new ArrayList<>();
    for (StoredSubmission stored : storedSubmissions.values()) {
      StoredSubmission incoming = merged.get(stored.getId());
      if (incoming != null) {
        merged.put(stored.getId(), selectCurrentSubmission(stored, incoming));
      } else if (!download.supersedes(stored.identity())) {
        merged.put(stored.getId(), stored);
        keptSubmissions.add(stored);
      } else if (earlierRunHadGradebook && request.gradebook().isEmpty()) {
        throw new LockstepException(
            "An earlier run used the gradebook to identify %s, whose grade this run would remove. Pass --gradebook and --column again."
                .formatted(stored.getId()));
      }
    }
    describeKeptSubmissions(keptSubmissions);
    return merged;
  }

  private StoredSubmission readSubmission(RawSubmission rawSubmission, String input) {
    SubmissionResult result;
    try {
      return StoredSubmission.ofSources(
          rawSubmission.getIdentity(),
          input,
          rawSubmission.getTiming(),
          reader.readSubmission(rawSubmission));
    } catch (NeedsReviewException e) {
      result =
          SubmissionResult.ofUngraded(GradingStatus.NEEDS_REVIEW, String.valueOf(e.getMessage()));
    } catch (RuntimeException | StackOverflowError internalError) {
      result =
          SubmissionResult.ofUngraded(
              GradingStatus.ERROR, "Reading the submission failed: " + internalError);
    }
    return StoredSubmission.ofResult(
        rawSubmission.getIdentity(), input, rawSubmission.getTiming(), result);
  }

  private StoredSubmission selectCurrentSubmission(
      StoredSubmission stored, StoredSubmission incoming) {
    boolean unchanged = stored.computeDigest().equals(incoming.computeDigest());
    Optional<String> reasonToKeep =
        unchanged ? Optional.empty() : findReasonToKeep(stored, incoming);
    if (reasonToKeep.isPresent()) {
      notes.add(
          "The submission of %s in this download %s, so the one of an earlier run still counts. To grade it instead, pass --forget %1$s."
              .formatted(stored.getId(), reasonToKeep.get()));
      return stored;
    }
    StoredSubmission current = incoming.withPredecessor(stored);
    // Without the gradebook, a run cannot see that a submission is late or a draft.
    if (unchanged && request.gradebook().isEmpty()) {
      current = current.withReviewReason(stored.reviewReason());
      if (incoming.timing().equals(SubmissionTiming.UNKNOWN)) {
        current = current.withTiming(stored.timing());
      }
    }
    return current;
  }

  private static Optional<String> findReasonToKeep(
      StoredSubmission stored, StoredSubmission incoming) {
    if (incoming.isEmpty()) {
      return Optional.of("is empty");
    }
    String storedTime = stored.timing().submittedAt();
    String incomingTime = incoming.timing().submittedAt();
    int timeOrder =
        storedTime == null || incomingTime == null
            ? 0
            : LocalDateTime.parse(incomingTime).compareTo(LocalDateTime.parse(storedTime));
    if (timeOrder < 0) {
      return Optional.of("is older");
    }
    // In the same download, a return to earlier code is the instructor's own edit.
    return timeOrder == 0
            && !stored.input().equals(incoming.input())
            && stored.replacedDigests().contains(incoming.computeDigest())
        ? Optional.of("was replaced by the one in " + stored.input())
        : Optional.empty();
  }

  private void describeKeptSubmissions(List<StoredSubmission> keptSubmissions) {
    if (!keptSubmissions.isEmpty()) {
      notes.add(
          "Submissions of earlier runs that are not in this download still count: %s. To remove one, pass --forget ID."
              .formatted(formatIds(keptSubmissions)));
    }
    List<StoredSubmission> withoutSources =
        keptSubmissions.stream()
            .filter(submission -> submission.input().equals(GradingOutputDirectory.UNKNOWN_INPUT))
            .toList();
    if (!withoutSources.isEmpty()) {
      notes.add(
          "Release 1.0 stored no sources for %s, so their checks did not run again and feedback.zip omits them. Grade their download once more to include them."
              .formatted(formatIds(withoutSources)));
    }
  }

  private static String formatIds(List<StoredSubmission> submissions) {
    String ids = submissions.stream().limit(5).map(StoredSubmission::getId).collect(joining(", "));
    return submissions.size() > 5 ? ids + " and " + (submissions.size() - 5) + " more" : ids;
  }
}
