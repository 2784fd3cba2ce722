package lockstep.grader.submission;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lockstep.course.selection.NeedsReviewException;
import lockstep.grader.model.SubmissionTiming;

/** The unread files and directories of a download that belong to one student. */
public final class RawSubmission {
  private final StudentIdentity identity;
  private final List<FileNode> nodes;
  private final SubmissionTiming timing;

  RawSubmission(StudentIdentity identity, List<FileNode> nodes, SubmissionTiming timing) {
    this.identity = identity;
    this.nodes = nodes;
    this.timing = timing;
  }

  /** Creates a submission from one student's directory or archive. */
  public static RawSubmission of(Path path) {
    return new RawSubmission(
        StudentIdentity.ofDirectory(String.valueOf(path.getFileName())),
        List.of(new DiskNode(path, path)),
        SubmissionTiming.UNKNOWN);
  }

  /** Combines submissions that have the same student id into one that needs review. */
  public static RawSubmission ofConflict(List<RawSubmission> submissions) {
    String reviewReason =
        "This student has more than one submission: %s. Remove all but one from the download or from the ids file."
                .formatted(
                    submissions.stream()
                        .map(submission -> submission.getEntryNames().getFirst())
                        .collect(joining(" and ")))
            + submissions.stream()
                .flatMap(submission -> submission.findReviewReason().stream())
                .map(reason -> " " + reason)
                .collect(joining());
    return new RawSubmission(
        submissions.getFirst().identity.withReviewReason(reviewReason),
        submissions.stream().flatMap(submission -> submission.nodes.stream()).toList(),
        SubmissionTiming.UNKNOWN);
  }

  public StudentIdentity getIdentity() {
    return identity;
  }

  public SubmissionTiming getTiming() {
    return timing;
  }

  /** Returns the names of the submission's top-level entries in the download. */
  public List<String> getEntryNames() {
    return nodes.stream().map(FileNode::getName).toList();
  }

  public RawSubmission withIdentity(StudentIdentity newIdentity) {
    return new RawSubmission(newIdentity, nodes, timing);
  }

  public RawSubmission withTiming(SubmissionTiming newTiming) {
    return new RawSubmission(identity, nodes, newTiming);
  }

  List<FileNode> getNodes() {
    return nodes;
  }

  Optional<String> findReviewReason() {
    return Optional.ofNullable(identity.reviewReason());
  }

  boolean isEmptyDirectory() throws NeedsReviewException {
    try {
      for (FileNode node : nodes) {
        if (node.getKind() != FileNode.NodeKind.DIRECTORY
            || !node.listUnignoredChildren().isEmpty()) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      throw new NeedsReviewException("The submission cannot be read: " + e.getMessage());
    }
  }
}
