package lockstep.grader.submission;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.selection.NeedsReviewException;
import lockstep.course.selection.PreparedSubmission;
import lockstep.course.selection.SubmissionSelector;
import lockstep.course.selection.SubmittedJavaFile;

/** Extracts the sources to grade from a raw submission. Thread-safe. */
public final class SubmissionReader {
  private final SubmissionSelector selector;
  private final ExerciseFileInspector inspector;

  public SubmissionReader(Course course, List<ExerciseDefinition> exercises) {
    selector = new SubmissionSelector(course, exercises);
    inspector = new ExerciseFileInspector(course, exercises);
  }

  /**
   * Selects the exercise files and helper classes and corrects packaging errors.
   *
   * @return a submission without sources if the student's directory is empty
   * @throws NeedsReviewException if the submission is ambiguous, unreadable or over a limit, or
   *     contains no file of a graded exercise
   */
  public PreparedSubmission readSubmission(RawSubmission rawSubmission)
      throws NeedsReviewException {
    Optional<String> reviewReason = rawSubmission.findReviewReason();
    if (reviewReason.isPresent()) {
      throw new NeedsReviewException(reviewReason.get());
    }
    SourceCollector collector = new SourceCollector();
    for (FileNode node : rawSubmission.getNodes()) {
      collector.collectFrom(node);
    }
    Optional<PreparedSubmission> submission =
        selector.selectSources(inspector.removeUntouchedHandouts(collector.getSources()));
    if (submission.isEmpty()) {
      return requireEmptySubmission(rawSubmission, collector);
    }
    inspector.requireUsableFiles(submission.get(), collector);
    return submission.get();
  }

  private static PreparedSubmission requireEmptySubmission(
      RawSubmission rawSubmission, SourceCollector collector) throws NeedsReviewException {
    List<String> examplePaths =
        new ArrayList<>(collector.getOtherFiles().stream().limit(3).map(OtherFile::path).toList());
    collector.getSources().stream()
        .limit(3)
        .map(SubmittedJavaFile::origin)
        .forEach(examplePaths::add);
    if (examplePaths.isEmpty() && rawSubmission.isEmptyDirectory()) {
      return new PreparedSubmission(List.of(), List.of(), List.of());
    }
    throw new NeedsReviewException(
        "The submission contains no source file of a graded exercise."
            + (examplePaths.isEmpty()
                ? ""
                : " It contains " + String.join(", ", examplePaths) + "."));
  }
}
