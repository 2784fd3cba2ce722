package lockstep.stage.reload;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Notifies open pages of changes. Each topic has a version counter, so no event queue is needed.
 */
public final class ChangeNotifier {
  /** The part of the server's state that changed. */
  public enum Topic {
    /** The SQL log, the tables or the clock. */
    DATA,
    /** State that the application's panels may display. */
    PANELS,
    /** The deployed version or the reload error. */
    CODE,
    CHECKS,
    /** The database was recreated, so each page must reload. */
    RESTART
  }

  private final Map<Topic, Long> versions = new EnumMap<>(Topic.class);

  /**
   * Initializes the versions to the current time, so that an open page can detect a server restart.
   */
  public ChangeNotifier() {
    for (Topic topic : Topic.values()) {
      versions.put(topic, System.currentTimeMillis());
    }
  }

  public synchronized Map<Topic, Long> getVersions() {
    return new EnumMap<>(versions);
  }

  /**
   * Waits until the versions differ from {@code knownVersions} or {@code timeout} elapses.
   *
   * @return the current versions
   */
  public synchronized Map<Topic, Long> awaitChange(Map<Topic, Long> knownVersions, Duration timeout)
      throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (versions.equals(knownVersions) && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return getVersions();
  }

  synchronized void publishChange(Topic... topics) {
    for (Topic topic : topics) {
      versions.merge(topic, 1L, Long::sum);
    }
    notifyAll();
  }
}
