package course.pessimistic;

import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import java.awt.Rectangle;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** An in-memory model of the map's locks. A terminated process holds no locks. */
final class LockModel {
  private final Set<Lock> held = new HashSet<>();

  Set<Lock> getHeldLocks() {
    return held;
  }

  /**
   * Returns the processes that a denial may name. If there are none, {@code requested} must be
   * granted.
   */
  Set<Long> findConflictingHolders(Lock requested) {
    return held.stream()
        .filter(other -> other.processId() != requested.processId())
        .filter(other -> other.kind() == requested.kind() && other.itemId() == requested.itemId())
        .filter(other -> !(other.mode() == SHARED && requested.mode() == SHARED))
        .filter(other -> toRectangle(other).intersects(toRectangle(requested)))
        .map(Lock::processId)
        .collect(Collectors.toSet());
  }

  void grant(Lock lock) {
    if (!held.contains(lock.as(EXCLUSIVE))) {
      release(lock);
      held.add(lock);
    }
  }

  void release(Lock lock) {
    held.removeAll(Set.of(lock.as(SHARED), lock.as(EXCLUSIVE)));
  }

  void releaseAll(long processId) {
    held.removeIf(lock -> lock.processId() == processId);
  }

  private static Rectangle toRectangle(Lock lock) {
    Area area = lock.area().orElse(new Area(-100, -100, 100, 100));
    return new Rectangle(area.minX(), area.minY(), area.width(), area.height());
  }
}
