package lockstep.grader.gradebook;

import java.math.BigDecimal;
import java.util.Map;

/**
 * A copy of the gradebook with grades entered.
 *
 * @param writtenValues the values that were entered, by student id. A later run may replace them.
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are only written to a file.
public record FilledGradebook(byte[] bytes, Map<String, BigDecimal> writtenValues) {}
