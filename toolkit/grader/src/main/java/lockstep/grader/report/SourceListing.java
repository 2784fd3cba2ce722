package lockstep.grader.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.course.ExerciseDefinition;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.model.CheckRecord;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.store.StoredSubmission;
import org.jspecify.annotations.Nullable;

/**
 * A submitted file for display on a staff page.
 *
 * @param origin the path in the submission
 * @param citedLineNumbers the 1-based lines that a failure message or a timeline names
 */
public record SourceListing(
    String fileName, String origin, List<String> lines, Set<Integer> citedLineNumbers) {

  /** Returns the student's files of {@code exercise}, with the lines that its failures name. */
  public static List<SourceListing> ofExercise(
      Assignment assignment, @Nullable StoredSubmission submission, ExerciseGrade exercise) {
    ExerciseDefinition definition = assignment.getCourse().getExercise(exercise.id());
    String failures =
        Stream.of(exercise.studentRun(), exercise.solutionRun())
            .filter(Objects::nonNull)
            .flatMap(
                run ->
                    Stream.concat(
                        Stream.of(run.problem(), run.staffProblem()),
                        run.checks().stream()
                            .filter(check -> !check.isPassed())
                            .map(CheckRecord::formatForInstructor)))
            .collect(joining("\n"));
    return getSources(assignment, submission).stream()
        .filter(source -> belongsTo(source, definition))
        .map(source -> of(source, failures))
        .toList();
  }

  /** Returns the classes that the student added. */
  public static List<SourceListing> ofHelperClasses(
      Assignment assignment, @Nullable StoredSubmission submission) {
    return getSources(assignment, submission).stream()
        .filter(
            source ->
                assignment.getExercises().stream()
                    .noneMatch(exercise -> belongsTo(source, exercise)))
        .map(source -> of(source, ""))
        .toList();
  }

  private static boolean belongsTo(
      PreparedSubmission.SubmittedSource source, ExerciseDefinition exercise) {
    return source.module().equals(exercise.moduleName()) && exercise.ownsPath(source.path());
  }

  private static List<PreparedSubmission.SubmittedSource> getSources(
      Assignment assignment, @Nullable StoredSubmission submission) {
    return Optional.ofNullable(submission)
        .map(StoredSubmission::prepared)
        .map(assignment::selectGradedSources)
        .orElse(List.of());
  }

  private static SourceListing of(PreparedSubmission.SubmittedSource source, String failures) {
    String fileName = source.path().substring(source.path().lastIndexOf('/') + 1);
    Set<Integer> citedLineNumbers =
        Pattern.compile("(?<!\\w)" + Pattern.quote(fileName) + ":(\\d{1,7})")
            .matcher(failures)
            .results()
            .map(match -> Integer.valueOf(match.group(1)))
            .collect(toSet());
    return new SourceListing(
        fileName, source.origin(), source.text().lines().toList(), citedLineNumbers);
  }
}
