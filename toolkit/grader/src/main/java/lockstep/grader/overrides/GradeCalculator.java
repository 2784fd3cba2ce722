package lockstep.grader.overrides;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.Lateness;
import lockstep.grader.model.OverrideKind;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.model.SubmissionTiming;

/**
 * Calculates one student's grade in this order: exercise points, exercise adjustments, the sum or a
 * manual total, adjustments of the total, the late penalty, bonuses.
 */
public final class GradeCalculator {
  private final List<ExerciseDefinition> exercises;
  private final int maxPoints;
  private final LatePolicy latePolicy;
  private final OverrideBaselines baselines;

  public GradeCalculator(
      List<ExerciseDefinition> exercises, LatePolicy latePolicy, OverrideBaselines baselines) {
    this.exercises = exercises;
    this.latePolicy = latePolicy;
    this.baselines = baselines;
    maxPoints = exercises.stream().mapToInt(ExerciseDefinition::getMaxPoints).sum();
  }

  /**
   * Applies {@code overrides} and the late policy to {@code result}. An ungraded submission gets
   * points only if the overrides set the total or every exercise.
   */
  public StudentGrade calculateGrade(
      String id,
      String name,
      SubmissionResult result,
      SubmissionTiming timing,
      List<GradeOverride> overrides) {
    Map<String, BigDecimal> exercisePoints = computeExercisePoints(result, overrides);
    Optional<BigDecimal> subtotal =
        findManualPoints(overrides, GradeOverride.TOTAL)
            .or(
                () ->
                    exercisePoints.size() < exercises.size()
                        ? Optional.empty()
                        : Optional.of(sumAmounts(exercisePoints.values().stream())))
            .map(points -> applyAdjustments(points, overrides, GradeOverride.TOTAL, maxPoints));
    List<String> reviewReasons =
        new ArrayList<>(baselines.describeOutdatedOverrides(id, result, overrides));
    Lateness lateness = latePolicy.findLateness(timing, overrides).orElse(null);
    Optional<BigDecimal> penalty =
        lateness == null
            ? Optional.of(BigDecimal.ZERO)
            : latePolicy.computePenalty(lateness, maxPoints);
    if (penalty.isEmpty()) {
      reviewReasons.add(
          "The submission is late, but the download does not say by how much, and the penalty depends on that."
              + " Add an override with days_late.");
    }
    String digest = result.computeSourceDigest();
    if (subtotal.isEmpty()) {
      return new StudentGrade(
          id, name, result.status(), result.cause(), null, Map.of(), overrides, digest, lateness);
    }
    if (!reviewReasons.isEmpty()) {
      return new StudentGrade(
          id,
          name,
          GradingStatus.NEEDS_REVIEW,
          String.join("\n", reviewReasons),
          null,
          Map.of(),
          overrides,
          digest,
          lateness);
    }
    BigDecimal deduction = penalty.orElseThrow().min(subtotal.get());
    BigDecimal bonus =
        sumAmounts(
            overrides.stream()
                .filter(override -> override.kind() == OverrideKind.BONUS)
                .map(GradeOverride::amount));
    return new StudentGrade(
        id,
        name,
        GradingStatus.GRADED,
        "",
        subtotal.get().subtract(deduction).add(bonus),
        exercisePoints,
        overrides,
        digest,
        lateness == null
            ? null
            : new Lateness(lateness.lateSeconds(), lateness.extensionDays(), deduction));
  }

  private Map<String, BigDecimal> computeExercisePoints(
      SubmissionResult result, List<GradeOverride> overrides) {
    Map<String, BigDecimal> points = new LinkedHashMap<>();
    for (ExerciseDefinition exercise : exercises) {
      Optional<BigDecimal> checkPoints =
          result
              .findExercise(exercise.id())
              .filter(grade -> result.status() == GradingStatus.GRADED)
              .map(grade -> BigDecimal.valueOf(grade.points()));
      findManualPoints(overrides, exercise.id())
          .or(() -> checkPoints)
          .map(
              earned -> applyAdjustments(earned, overrides, exercise.id(), exercise.getMaxPoints()))
          .ifPresent(earned -> points.put(exercise.id(), earned));
    }
    return points;
  }

  private static Optional<BigDecimal> findManualPoints(
      List<GradeOverride> overrides, String exerciseId) {
    return selectAmounts(overrides, exerciseId, OverrideKind.POINTS).findFirst();
  }

  private static BigDecimal applyAdjustments(
      BigDecimal points, List<GradeOverride> overrides, String exerciseId, int limit) {
    return points
        .add(sumAmounts(selectAmounts(overrides, exerciseId, OverrideKind.ADJUSTMENT)))
        .max(BigDecimal.ZERO)
        .min(BigDecimal.valueOf(limit));
  }

  private static Stream<BigDecimal> selectAmounts(
      List<GradeOverride> overrides, String exerciseId, OverrideKind kind) {
    return overrides.stream()
        .filter(override -> override.matches(exerciseId, kind))
        .map(GradeOverride::amount);
  }

  private static BigDecimal sumAmounts(Stream<BigDecimal> amounts) {
    return amounts.reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
