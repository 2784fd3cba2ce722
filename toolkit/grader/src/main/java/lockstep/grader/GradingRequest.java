package lockstep.grader;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.gradebook.Gradebook;

/**
 * The input and options of a grading run.
 *
 * @param input a directory or zip file with the submissions
 * @param exercises empty to grade the exercises of earlier runs, or else the whole course
 * @param idsFile the instructor's file that assigns submissions to student ids
 * @param overrideFiles files to use in addition to those in {@code outputDirectory}
 * @param due the value of {@code --due}; empty to keep that of earlier runs
 * @param latePenalty the value of {@code --late-penalty}; empty to keep that of earlier runs
 * @param forgottenItems student ids and files of earlier runs that no longer apply
 * @param jobCount the number of submissions that run in parallel
 */
public record GradingRequest(
    Path input,
    Path outputDirectory,
    List<ExerciseDefinition> exercises,
    Optional<Gradebook> gradebook,
    Optional<Path> idsFile,
    List<Path> overrideFiles,
    Optional<String> due,
    Optional<String> latePenalty,
    List<String> forgottenItems,
    int jobCount) {

  /** One job per core, up to 8: beyond that, the shared compiler is the bottleneck. */
  public static final int DEFAULT_JOB_COUNT =
      Math.min(8, Runtime.getRuntime().availableProcessors());

  public static GradingRequest of(
      Path input, Path outputDirectory, List<ExerciseDefinition> exercises) {
    return new GradingRequest(
        input,
        outputDirectory,
        exercises,
        Optional.empty(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        DEFAULT_JOB_COUNT);
  }

  public GradingRequest withGradebook(Gradebook gradebookExport) {
    return new GradingRequest(
        input,
        outputDirectory,
        exercises,
        Optional.of(gradebookExport),
        idsFile,
        overrideFiles,
        due,
        latePenalty,
        forgottenItems,
        jobCount);
  }
}
