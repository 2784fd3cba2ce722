package lockstep.grader;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.store.StoredSubmission;
import lockstep.io.LockstepException;

/** Decides which exercises a run grades, and rejects a selection that would give wrong grades. */
final class AssignmentSelector {
  /** A module that fewer students attempted was not assigned; a few students always work ahead. */
  private static final int MIN_ATTEMPT_PERCENT = 20;

  private AssignmentSelector() {}

  /**
   * Returns the requested exercises, else those of earlier runs, else the whole course.
   *
   * @throws LockstepException if earlier runs graded other exercises, or if a gradebook is to be
   *     filled from exercises without points
   */
  static Assignment selectAssignment(
      Course course, GradingRequest request, List<String> storedIds) {
    List<ExerciseDefinition> exercises = request.exercises();
    if (exercises.isEmpty()) {
      exercises =
          storedIds.isEmpty()
              ? course.getExercises()
              : course.selectExercises(String.join(",", storedIds));
    }
    Assignment assignment = new Assignment(course, exercises);
    if (!storedIds.isEmpty()
        && !Set.copyOf(storedIds).equals(Set.copyOf(assignment.getExerciseIds()))) {
      throw new LockstepException(
          "%s has the grades for exercises %s, but --only selects %s. Choose another directory with --out, or omit --only to add to those grades."
              .formatted(
                  request.outputDirectory(),
                  String.join(", ", storedIds),
                  String.join(", ", assignment.getExerciseIds())));
    }
    if (assignment.getMaxPoints() == 0 && request.gradebook().isPresent()) {
      throw new LockstepException(
          "The selected exercises are worth 0 points, so no grade can be scaled to the gradebook. Give them points in points.toml, or omit --gradebook to get only feedback.");
    }
    return assignment;
  }

  /**
   * Detects a forgotten {@code --only}.
   *
   * @throws LockstepException if the class as a whole did not attempt a module of {@code
   *     assignment}
   */
  static void requireAllModulesAttempted(
      Assignment assignment, Collection<StoredSubmission> submissions) {
    List<PreparedSubmission> readable =
        submissions.stream()
            .filter(submission -> !submission.isEmpty())
            .map(StoredSubmission::prepared)
            .filter(Objects::nonNull)
            .toList();
    Map<String, Long> attemptCounts = new LinkedHashMap<>();
    for (CourseModule module : assignment.getCourse().modules()) {
      attemptCounts.put(
          String.format(Locale.ROOT, "%02d", module.number()),
          readable.stream()
              .filter(
                  submission ->
                      module.exercises().stream()
                          .anyMatch(exercise -> assignment.hasChangedCode(exercise, submission)))
              .count());
    }
    List<String> attemptedModules =
        attemptCounts.entrySet().stream()
            .filter(entry -> entry.getValue() * 100 >= (long) readable.size() * MIN_ATTEMPT_PERCENT)
            .map(Map.Entry::getKey)
            .toList();
    if (attemptedModules.size() == attemptCounts.size()) {
      return;
    }
    String counts =
        attemptCounts.entrySet().stream()
            .map(entry -> entry.getKey() + ": " + entry.getValue())
            .collect(joining(", "));
    // Students' projects still contain the modules that they did before.
    String advice =
        attemptedModules.isEmpty()
            ? "Select the assigned exercises with --only."
            : "The assignment is probably module %s: pass --only %<s."
                .formatted(attemptedModules.getLast());
    if (attemptedModules.size() > 1) {
      advice +=
          " To grade every attempted module, pass --only "
              + String.join(",", attemptedModules)
              + ".";
    }
    throw new LockstepException(
        "Nothing was graded, because without --only every module counts, and some were not attempted (submissions with work, by module: %s). %s To grade the whole course, pass --only %s."
            .formatted(counts, advice, String.join(",", attemptCounts.keySet())));
  }
}
