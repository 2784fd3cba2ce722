package lockstep.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The grading status of a student. Only {@link #GRADED} has points. */
public enum GradingStatus {
  GRADED,
  NEEDS_REVIEW,
  NOT_SUBMITTED,
  /** An internal error of the grader or the machine, not caused by the submission. */
  ERROR;

  @JsonValue
  public String getLabel() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
