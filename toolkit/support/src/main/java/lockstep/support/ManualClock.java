package lockstep.support;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** A thread-safe clock that changes only through {@link #advance} and {@link #set}. */
public final class ManualClock extends Clock {
  private final AtomicReference<Instant> now;
  private final ZoneId zone;

  /** Creates a clock at 2026-03-02T09:00:00Z, in UTC. */
  public ManualClock() {
    this(Instant.parse("2026-03-02T09:00:00Z"));
  }

  /** Creates a clock at {@code start}, in UTC. */
  public ManualClock(Instant start) {
    this(new AtomicReference<>(start), ZoneOffset.UTC);
  }

  private ManualClock(AtomicReference<Instant> now, ZoneId zone) {
    this.now = now;
    this.zone = zone;
  }

  /** Adds {@code duration} to the current instant. */
  public void advance(Duration duration) {
    now.updateAndGet(instant -> instant.plus(duration));
  }

  /** Sets the current instant, which may be earlier than the previous one. */
  public void set(Instant instant) {
    now.set(instant);
  }

  @Override
  public Instant instant() {
    return Objects.requireNonNull(now.get());
  }

  @Override
  public ZoneId getZone() {
    return zone;
  }

  /** Returns a view in {@code otherZone} that shares its current instant with this clock. */
  @Override
  public ManualClock withZone(ZoneId otherZone) {
    return new ManualClock(now, otherZone);
  }
}
