package lockstep.race.internal.model;

import java.time.Duration;

/**
 * How long code may run without reaching a statement.
 *
 * @param cpuTime the CPU time of one step of an actor
 * @param blockedTime the time for which a thread may wait for something outside the race
 */
public record WatchdogLimits(Duration cpuTime, Duration blockedTime) {
  public WatchdogLimits {
    if (!cpuTime.isPositive() || !blockedTime.isPositive()) {
      throw new IllegalArgumentException(
          "The watchdog's limits must be positive, but were %s of CPU time and %s of blocked time."
              .formatted(cpuTime, blockedTime));
    }
  }

  /** Reads {@code lockstep.watchdog.cpuSeconds} and {@code lockstep.watchdog.blockedSeconds}. */
  public static WatchdogLimits fromSystemProperties() {
    return new WatchdogLimits(
        readSeconds("lockstep.watchdog.cpuSeconds", 2),
        readSeconds("lockstep.watchdog.blockedSeconds", 30));
  }

  public WatchdogLimits multiply(int cpuFactor, int blockedFactor) {
    return new WatchdogLimits(
        cpuTime.multipliedBy(cpuFactor), blockedTime.multipliedBy(blockedFactor));
  }

  private static Duration readSeconds(String property, int defaultSeconds) {
    String text = System.getProperty(property);
    try {
      return Duration.ofSeconds(text == null ? defaultSeconds : Integer.parseInt(text.strip()));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "The property %s must be a whole number of seconds, but was '%s'."
              .formatted(property, text),
          e);
    }
  }
}
