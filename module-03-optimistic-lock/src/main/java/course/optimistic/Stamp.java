package course.optimistic;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Audit data: the user who made a request or a change, and its time. */
public record Stamp(String user, Instant time) {
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("HH:mm:ss 'UTC on' d MMM", Locale.US).withZone(ZoneOffset.UTC);

  @Override
  public String toString() {
    return user + " at " + FORMAT.format(time);
  }
}
