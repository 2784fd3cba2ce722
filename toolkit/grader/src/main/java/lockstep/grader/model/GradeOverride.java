package lockstep.grader.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.util.Objects;
import lockstep.grader.csv.DecimalNumbers;

/**
 * One row of an overrides file.
 *
 * @param exercise an exercise id, or {@link #TOTAL}
 * @param reason for staff only
 * @param comment for the student; may be empty
 */
public record GradeOverride(
    String exercise,
    @JsonProperty("points") BigDecimal amount,
    String reason,
    @JsonInclude(Include.NON_EMPTY) OverrideKind kind,
    @JsonInclude(Include.NON_EMPTY) String comment) {
  public static final String TOTAL = "total";

  /** Applies the defaults of omitted JSON keys, and one scale so that equal amounts are equal. */
  public GradeOverride {
    amount = new BigDecimal(DecimalNumbers.formatNumber(amount));
    kind = Objects.requireNonNullElse(kind, OverrideKind.POINTS);
    comment = Objects.requireNonNullElse(comment, "");
  }

  public boolean matches(String exerciseId, OverrideKind requestedKind) {
    return exercise.equals(exerciseId) && kind == requestedKind;
  }

  /** Describes the effect without the reason, such as "3.2 adjusted by -1". */
  public String formatEffect() {
    String number = DecimalNumbers.formatNumber(amount);
    return switch (kind) {
      case POINTS -> exercise + " set to " + number;
      case ADJUSTMENT -> exercise + " adjusted by " + (amount.signum() > 0 ? "+" : "") + number;
      case BONUS -> "bonus of " + number + (exercise.equals(TOTAL) ? "" : " for " + exercise);
      case EXTENSION_DAYS -> "extension of " + Lateness.formatCount(number, "day");
      case DAYS_LATE -> "lateness set to " + Lateness.formatCount(number, "day");
      case COMMENT -> "comment on " + exercise;
    };
  }

  public String formatDescription() {
    return reason.isEmpty() ? formatEffect() : formatEffect() + ": " + reason;
  }
}
