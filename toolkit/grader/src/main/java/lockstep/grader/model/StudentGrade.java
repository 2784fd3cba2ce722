package lockstep.grader.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.grader.csv.DecimalNumbers;
import org.jspecify.annotations.Nullable;

/**
 * One student's final grade, with the data that explains a change in a later run.
 *
 * @param cause why the student has no points
 * @param points null unless {@code status} is {@link GradingStatus#GRADED}
 * @param exercisePoints the points by exercise id
 * @param sourceDigest a hash of the graded sources
 * @param lateness null unless the submission is known to be late
 */
public record StudentGrade(
    String id,
    String name,
    GradingStatus status,
    String cause,
    @Nullable BigDecimal points,
    @JsonProperty("exercises") Map<String, BigDecimal> exercisePoints,
    List<GradeOverride> overrides,
    @JsonProperty("files") String sourceDigest,
    @JsonInclude(Include.NON_NULL) @Nullable Lateness lateness) {

  /** Returns the same grade for another id and name. */
  public StudentGrade withIdentity(String newId, String newName) {
    return new StudentGrade(
        newId, newName, status, cause, points, exercisePoints, overrides, sourceDigest, lateness);
  }

  /** Returns the points, or the status label if there are none. */
  public String formatResult() {
    return points == null ? status.getLabel() : DecimalNumbers.formatNumber(points);
  }

  /** Returns "name (id)", or the id if the name is unknown. */
  public String formatStudent() {
    return name.isEmpty() ? id : name + " (" + id + ")";
  }

  /** Returns the cell text for {@code exerciseId}, which is blank if it has no points. */
  public String formatPoints(String exerciseId) {
    return Optional.ofNullable(exercisePoints.get(exerciseId))
        .map(DecimalNumbers::formatNumber)
        .orElse("");
  }

  /** Returns whether an override replaces the points of an exercise or of the total. */
  public boolean isSetManually(String exerciseId) {
    return overrides.stream()
        .anyMatch(override -> override.matches(exerciseId, OverrideKind.POINTS));
  }

  /** Returns whether an override replaces or adjusts the points of an exercise or of the total. */
  public boolean isOverridden(String exerciseId) {
    return isSetManually(exerciseId)
        || overrides.stream()
            .anyMatch(override -> override.matches(exerciseId, OverrideKind.ADJUSTMENT));
  }

  /** Returns whether {@code exercise} has all of its points, after overrides. */
  public boolean hasFullPoints(ExerciseGrade exercise) {
    BigDecimal earned =
        exercisePoints.getOrDefault(exercise.id(), BigDecimal.valueOf(exercise.points()));
    return earned.compareTo(BigDecimal.valueOf(exercise.maxPoints())) >= 0;
  }

  /** Returns the distinct comments for the student on an exercise or on the total. */
  public List<String> getComments(String exerciseId) {
    return overrides.stream()
        .filter(override -> override.exercise().equals(exerciseId))
        .map(GradeOverride::comment)
        .filter(comment -> !comment.isEmpty())
        .distinct()
        .toList();
  }

  /** Describes what is applied after the exercises are summed, in the order of the calculation. */
  public List<String> describeTotalChanges() {
    List<String> changes = new ArrayList<>();
    overrides.stream()
        .filter(override -> override.matches(GradeOverride.TOTAL, OverrideKind.ADJUSTMENT))
        .forEach(override -> changes.add(override.formatEffect()));
    if (lateness != null && lateness.penalty().signum() > 0) {
      changes.add("late penalty of " + DecimalNumbers.formatNumber(lateness.penalty()));
    }
    overrides.stream()
        .filter(override -> override.kind() == OverrideKind.BONUS)
        .forEach(override -> changes.add(override.formatEffect()));
    return changes;
  }

  String formatSum() {
    if (points == null) {
      return "";
    }
    String subtotal =
        overrides.stream()
            .filter(override -> override.matches(GradeOverride.TOTAL, OverrideKind.POINTS))
            .findFirst()
            .map(override -> DecimalNumbers.formatNumber(override.amount()) + ", by an override")
            .orElseGet(
                () ->
                    exercisePoints.values().stream()
                            .map(DecimalNumbers::formatNumber)
                            .collect(joining(" + "))
                        + " = "
                        + DecimalNumbers.formatNumber(
                            exercisePoints.values().stream()
                                .reduce(BigDecimal.ZERO, BigDecimal::add)));
    List<String> changes = describeTotalChanges();
    return changes.isEmpty()
        ? subtotal
        : subtotal + "; " + String.join("; ", changes) + "; result " + formatResult();
  }
}
