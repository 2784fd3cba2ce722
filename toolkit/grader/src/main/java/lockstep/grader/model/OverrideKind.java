package lockstep.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the amount of a {@link GradeOverride} means. */
public enum OverrideKind {
  /** Replaces the points. */
  POINTS,
  /** Is added to the points, which stay between 0 and the maximum. */
  ADJUSTMENT,
  /** Is added to the total last, and may take it above the maximum. */
  BONUS,
  /** The number of days after the due date for which there is no penalty. */
  EXTENSION_DAYS,
  /** Replaces the lateness that the platform states. */
  DAYS_LATE,
  /** The override has only a comment, and its amount is 0. */
  COMMENT;

  /** Returns the header of this kind's column in an overrides file. */
  public String getColumnName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Is empty for {@link #POINTS}, so that the key is omitted, as in records of release 1.0. */
  @JsonValue
  String toStoredName() {
    return this == POINTS ? "" : getColumnName();
  }
}
