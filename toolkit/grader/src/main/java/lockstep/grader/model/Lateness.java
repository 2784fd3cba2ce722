package lockstep.grader.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.stream.Stream;
import lockstep.grader.csv.DecimalNumbers;
import org.jspecify.annotations.Nullable;

/**
 * How late a submission is, and what that costs.
 *
 * @param lateSeconds the time after the due date; null if the platform gives only a late flag
 * @param penalty the points that the late policy deducts
 */
public record Lateness(@Nullable Long lateSeconds, BigDecimal extensionDays, BigDecimal penalty) {
  public static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);

  /** Returns a text such as "1 day 3 hours late, extension of 2 days". */
  public String formatDescription() {
    String delay = lateSeconds == null ? "late" : formatDuration(lateSeconds) + " late";
    return extensionDays.signum() == 0
        ? delay
        : delay
            + ", extension of "
            + formatCount(DecimalNumbers.formatNumber(extensionDays), "day");
  }

  /** Like {@link #formatDescription}, followed by the penalty if there is one. */
  public String formatWithPenalty() {
    return penalty.signum() == 0
        ? formatDescription()
        : formatDescription()
            + ", penalty of "
            + formatCount(DecimalNumbers.formatNumber(penalty), "point");
  }

  static String formatCount(String number, String unit) {
    return number + " " + unit + (number.equals("1") ? "" : "s");
  }

  private static String formatDuration(long seconds) {
    Duration duration = Duration.ofMinutes(Math.ceilDiv(seconds, 60));
    return Stream.of(
            formatCount(String.valueOf(duration.toDays()), "day"),
            formatCount(String.valueOf(duration.toHoursPart()), "hour"),
            formatCount(String.valueOf(duration.toMinutesPart()), "minute"))
        .filter(part -> !part.startsWith("0"))
        .collect(joining(" "));
  }
}
