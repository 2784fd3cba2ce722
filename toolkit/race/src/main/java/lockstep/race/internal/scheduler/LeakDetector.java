package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Tracks the connections and statements that actors have opened and not closed. */
final class LeakDetector {
  private final Map<Object, String> messagesByResource = new LinkedHashMap<>();

  synchronized void recordOpen(Object resource, String actorName, Optional<String> source) {
    String kind = resource instanceof Connection ? "connection" : "statement";
    String location = source.map(line -> " that was opened at " + line).orElse("");
    messagesByResource.put(resource, actorName + " never closed a " + kind + location + ".");
  }

  synchronized void recordClose(Object resource) {
    messagesByResource.remove(resource);
  }

  synchronized Optional<String> findFirstLeak() {
    return messagesByResource.values().stream().findFirst();
  }
}
