package lockstep.grader.overrides;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.grader.csv.DecimalNumbers;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.Lateness;
import lockstep.grader.model.OverrideKind;
import lockstep.grader.model.SubmissionTiming;
import lockstep.io.LockstepException;
import org.jspecify.annotations.Nullable;

/**
 * The due date and the penalty for late work.
 *
 * @param due an ISO local date and time in the platform's time zone; null if none was given
 * @param percent the penalty as a percentage of the maximum points; 0 for no penalty
 * @param perDay whether {@code percent} applies for each started day instead of once
 */
public record LatePolicy(@Nullable String due, BigDecimal percent, boolean perDay) {
  public static final LatePolicy NONE = new LatePolicy(null, BigDecimal.ZERO, false);

  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
  private static final Pattern PENALTY_PATTERN =
      Pattern.compile("(?i)(\\d{1,3}(?:[.,]\\d{1,2})?) ?%( ?(?:/|per) ?day)?");

  /**
   * Applies the value of {@code --due}.
   *
   * @throws LockstepException unless {@code text} is a date with a time, or "none"
   */
  public LatePolicy withDue(String text) {
    if (text.equalsIgnoreCase("none")) {
      return new LatePolicy(null, percent, perDay);
    }
    try {
      return new LatePolicy(
          LocalDateTime.parse(text.strip().replace(' ', 'T')).toString(), percent, perDay);
    } catch (DateTimeParseException e) {
      throw new LockstepException(
          "--due must be a date and time such as \"2026-10-09 23:59\", or none, but was '"
              + text
              + "'.",
          e);
    }
  }

  /**
   * Applies the value of {@code --late-penalty}.
   *
   * @throws LockstepException unless {@code text} has the form "10%", "10%/day" or "none"
   */
  public LatePolicy withPenalty(String text) {
    if (text.equalsIgnoreCase("none")) {
      return new LatePolicy(due, BigDecimal.ZERO, false);
    }
    Matcher matcher = PENALTY_PATTERN.matcher(text.strip());
    if (matcher.matches()) {
      BigDecimal newPercent = new BigDecimal(matcher.group(1).replace(',', '.'));
      if (newPercent.compareTo(HUNDRED) <= 0) {
        return new LatePolicy(due, newPercent, matcher.group(2) != null);
      }
    }
    throw new LockstepException(
        "--late-penalty must be a percentage up to 100, such as 20% or 10%/day, or none, but was '"
            + text
            + "'.");
  }

  public boolean hasPenalty() {
    return percent.signum() > 0;
  }

  public String formatDescription() {
    String penalty =
        hasPenalty()
            ? "The late penalty is %s%% of the maximum%s."
                .formatted(
                    DecimalNumbers.formatNumber(percent), perDay ? " for each started day" : "")
            : "There is no late penalty.";
    return due == null ? penalty : "Due " + due.replace('T', ' ') + ". " + penalty;
  }

  /** Returns the lateness without a penalty, or empty if the submission is not known to be late. */
  Optional<Lateness> findLateness(SubmissionTiming timing, List<GradeOverride> overrides) {
    Optional<Long> lateSeconds =
        findMaxAmount(overrides, OverrideKind.DAYS_LATE)
            .map(days -> days.multiply(Lateness.SECONDS_PER_DAY).longValue())
            .or(() -> Optional.ofNullable(timing.lateSeconds()))
            .or(() -> computeSecondsAfterDue(timing));
    BigDecimal extensionDays =
        findMaxAmount(overrides, OverrideKind.EXTENSION_DAYS).orElse(BigDecimal.ZERO);
    return lateSeconds.map(seconds -> seconds > 0).orElse(timing.late())
        ? Optional.of(new Lateness(lateSeconds.orElse(null), extensionDays, BigDecimal.ZERO))
        : Optional.empty();
  }

  /** Returns the points to deduct, or empty if that depends on a duration that is unknown. */
  Optional<BigDecimal> computePenalty(Lateness lateness, int maxPoints) {
    if (!hasPenalty()) {
      return Optional.of(BigDecimal.ZERO);
    }
    BigDecimal unitPenalty = percent.multiply(BigDecimal.valueOf(maxPoints)).movePointLeft(2);
    Long lateSeconds = lateness.lateSeconds();
    if (lateSeconds == null) {
      return perDay || lateness.extensionDays().signum() > 0
          ? Optional.empty()
          : Optional.of(unitPenalty);
    }
    BigDecimal startedDays =
        BigDecimal.valueOf(lateSeconds)
            .subtract(lateness.extensionDays().multiply(Lateness.SECONDS_PER_DAY))
            .divide(Lateness.SECONDS_PER_DAY, 0, RoundingMode.CEILING)
            .max(BigDecimal.ZERO);
    return Optional.of(
        unitPenalty.multiply(perDay ? startedDays : startedDays.min(BigDecimal.ONE)));
  }

  /** A due time of 23:59 includes the whole of that minute. */
  private Optional<Long> computeSecondsAfterDue(SubmissionTiming timing) {
    String submittedAt = timing.submittedAt();
    return due == null || submittedAt == null
        ? Optional.empty()
        : Optional.of(
            Duration.between(
                    LocalDateTime.parse(due),
                    LocalDateTime.parse(submittedAt).truncatedTo(ChronoUnit.MINUTES))
                .toSeconds());
  }

  private static Optional<BigDecimal> findMaxAmount(
      List<GradeOverride> overrides, OverrideKind kind) {
    return overrides.stream()
        .filter(override -> override.kind() == kind)
        .map(GradeOverride::amount)
        .max(Comparator.naturalOrder());
  }
}
