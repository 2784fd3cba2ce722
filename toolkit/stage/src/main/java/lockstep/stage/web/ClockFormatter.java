package lockstep.stage.web;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Formats instants and durations for the lecture page's clock. */
public final class ClockFormatter {
  private static final DateTimeFormatter TIME_OF_DAY =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private ClockFormatter() {}

  public static String formatTime(Instant instant) {
    return TIME_OF_DAY.format(instant);
  }

  /** Formats {@code duration} in the largest unit (ms, s, min or h) that divides it exactly. */
  public static String formatTime(Duration duration) {
    if (duration.toMillisPart() != 0) {
      return duration.toMillis() + " ms";
    }
    if (duration.toSecondsPart() != 0) {
      return duration.toSeconds() + " s";
    }
    return duration.toMinutesPart() != 0
        ? duration.toMinutes() + " min"
        : duration.toHours() + " h";
  }
}
