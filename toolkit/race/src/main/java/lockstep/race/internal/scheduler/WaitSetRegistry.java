package lockstep.race.internal.scheduler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The actors that are inside {@code wait()} or {@code await()}, and their pending notifications.
 */
final class WaitSetRegistry {
  private final Map<Integer, Object> waitSetsByActor = new LinkedHashMap<>();
  // notify() may wake any waiter, so a notification goes to the first candidate that is scheduled.
  private final List<Set<Integer>> notifications = new ArrayList<>();

  synchronized void addWaiter(int actorIndex, Object waitSet) {
    waitSetsByActor.put(actorIndex, waitSet);
  }

  /** {@code methodName} is notify, notifyAll, signal or signalAll. */
  @SuppressWarnings("ReferenceEquality")
  synchronized void notifyWaiters(Object waitSet, String methodName) {
    List<Integer> waiters =
        waitSetsByActor.entrySet().stream()
            .filter(
                entry ->
                    entry.getValue() == waitSet && !notifications.contains(Set.of(entry.getKey())))
            .map(Map.Entry::getKey)
            .toList();
    if (methodName.endsWith("All")) {
      waiters.forEach(waiter -> notifications.add(new HashSet<>(Set.of(waiter))));
    } else if (!waiters.isEmpty()) {
      // The JDK's conditions signal in FIFO order.
      notifications.add(
          new HashSet<>(methodName.equals("signal") ? waiters.subList(0, 1) : waiters));
    }
  }

  synchronized boolean isNotified(int actorIndex) {
    return notifications.stream().anyMatch(candidates -> candidates.contains(actorIndex));
  }

  /** Returns whether the actor consumed a notification. */
  synchronized boolean removeWaiter(int actorIndex) {
    waitSetsByActor.remove(actorIndex);
    Optional<Set<Integer>> consumed =
        notifications.stream().filter(candidates -> candidates.contains(actorIndex)).findFirst();
    consumed.ifPresent(notifications::remove);
    notifications.forEach(candidates -> candidates.remove(actorIndex));
    return consumed.isPresent();
  }
}
