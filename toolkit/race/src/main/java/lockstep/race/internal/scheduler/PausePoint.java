package lockstep.race.internal.scheduler;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where an actor waits for the scheduler.
 *
 * @param position counts the points at which the actor could have paused
 * @param isRegular false if a replay pauses here only when its schedule has a stop
 * @param blocker returns why the actor cannot continue, or null
 * @param timesOut returns whether continuing now would be a timeout
 */
record PausePoint(
    PointType type,
    String description,
    int position,
    boolean isRegular,
    Supplier<@Nullable BlockingReason> blocker,
    BooleanSupplier timesOut) {

  enum PointType {
    STATEMENT,
    LOCK,
    MEMORY_ACCESS,
    /** After a wait. A replay continues from here as soon as it can. */
    WAKE_UP
  }

  static PausePoint of(PointType type, String description, int position, boolean isRegular) {
    return new PausePoint(type, description, position, isRegular, () -> null, () -> false);
  }
}
