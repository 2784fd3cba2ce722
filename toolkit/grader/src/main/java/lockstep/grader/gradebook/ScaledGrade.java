package lockstep.grader.gradebook;

import java.math.BigDecimal;

/** A grade on the scale of the gradebook's column, whose maximum is {@code maxValue}. */
public record ScaledGrade(BigDecimal value, BigDecimal maxValue) {}
