package lockstep.grader.overrides;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.OverrideKind;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionResult;

/**
 * Remembers what the checks gave when each override was first applied, and detects an override that
 * a later submission or a change of points has outdated. An edited row is a new override.
 */
public final class OverrideBaselines {
  private final List<ExerciseDefinition> exercises;
  private final Map<String, Baseline> previousBaselines;
  private final Map<String, Baseline> currentBaselines = new TreeMap<>();

  /** The points of the overridden exercise or total, without any override. */
  public record Baseline(int checkPoints, int maxPoints) {}

  /**
   * Creates the baselines of one run.
   *
   * @param storedBaselines the result of {@link #getBaselines} in the previous run
   */
  public OverrideBaselines(
      List<ExerciseDefinition> exercises, Map<String, Baseline> storedBaselines) {
    this.exercises = exercises;
    previousBaselines = new HashMap<>(storedBaselines);
  }

  /** Derives the baselines that are not stored, as for release 1.0, from a student's record. */
  public void addMissingBaselines(StudentRecord previousRecord) {
    SubmissionResult result = previousRecord.result();
    for (GradeOverride override : previousRecord.grade().overrides()) {
      Optional<Baseline> baseline =
          override.exercise().equals(GradeOverride.TOTAL)
              ? Optional.of(new Baseline(result.getPoints(), previousRecord.maxPoints()))
              : result
                  .findExercise(override.exercise())
                  .map(grade -> new Baseline(grade.points(), grade.maxPoints()));
      baseline.ifPresent(
          found ->
              previousBaselines.putIfAbsent(
                  createKey(previousRecord.grade().id(), override), found));
    }
  }

  /** Returns the baselines of the overrides that this run has seen. */
  public Map<String, Baseline> getBaselines() {
    return currentBaselines;
  }

  List<String> describeOutdatedOverrides(
      String studentId, SubmissionResult result, List<GradeOverride> overrides) {
    List<String> descriptions = new ArrayList<>();
    for (GradeOverride override : overrides) {
      if (override.kind() == OverrideKind.POINTS || override.kind() == OverrideKind.ADJUSTMENT) {
        String key = createKey(studentId, override);
        Baseline current = computeBaseline(result, override.exercise());
        Baseline original = previousBaselines.getOrDefault(key, current);
        currentBaselines.put(key, original);
        describeChange(override, original, current, !result.exercises().isEmpty())
            .map(
                change ->
                    "The override '%s' was written when %s. Correct or delete its row, or edit its reason to confirm it."
                        .formatted(override.formatEffect(), change))
            .ifPresent(descriptions::add);
      }
    }
    return descriptions;
  }

  private static Optional<String> describeChange(
      GradeOverride override, Baseline original, Baseline current, boolean checksRan) {
    if (original.maxPoints() != current.maxPoints()) {
      return Optional.of(
          "the maximum was %d, and it is now %d"
              .formatted(original.maxPoints(), current.maxPoints()));
    }
    boolean outdated =
        override.kind() == OverrideKind.ADJUSTMENT
            ? checksRan && current.checkPoints() != original.checkPoints()
            : current.checkPoints() > original.checkPoints()
                && override.amount().compareTo(BigDecimal.valueOf(current.checkPoints())) < 0;
    return outdated
        ? Optional.of(
            "the checks gave %d, and they now give %d"
                .formatted(original.checkPoints(), current.checkPoints()))
        : Optional.empty();
  }

  private Baseline computeBaseline(SubmissionResult result, String exerciseId) {
    Predicate<String> isCovered =
        id -> exerciseId.equals(GradeOverride.TOTAL) || id.equals(exerciseId);
    return new Baseline(
        result.exercises().stream()
            .filter(grade -> isCovered.test(grade.id()))
            .mapToInt(ExerciseGrade::points)
            .sum(),
        exercises.stream()
            .filter(exercise -> isCovered.test(exercise.id()))
            .mapToInt(ExerciseDefinition::getMaxPoints)
            .sum());
  }

  private static String createKey(String studentId, GradeOverride override) {
    return String.join(
        " | ",
        studentId,
        override.exercise(),
        override.kind().getColumnName(),
        override.amount().toPlainString(),
        override.reason());
  }
}
