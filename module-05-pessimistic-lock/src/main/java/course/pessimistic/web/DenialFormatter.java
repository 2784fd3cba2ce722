package course.pessimistic.web;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Mode;
import course.pessimistic.locks.Processes;
import course.pessimistic.map.MapData;
import course.pessimistic.versions.Versions;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Describes the map lock that caused a denial. */
final class DenialFormatter {
  private final Processes processes;
  private final MapData data;
  private final Versions versions;

  DenialFormatter(DataSource database) {
    this.processes = new Processes(database);
    this.data = new MapData(database);
    this.versions = new Versions(database);
  }

  String formatDenial(LockedException denial) throws SQLException {
    String holder = processes.describe(denial.holder());
    if (denial.getConflictingLock().isEmpty()) {
      return holder + " held a conflicting lock. Try again.";
    }
    Lock lock = denial.getConflictingLock().get();
    return "%s holds %s lock on %s. It has no lease, so it lasts until it is released."
        .formatted(
            holder, lock.mode() == Mode.SHARED ? "a shared" : "an exclusive", formatItem(lock));
  }

  private String formatItem(Lock lock) throws SQLException {
    return switch (lock.kind()) {
      case TABLE -> "the table " + data.layer(lock.itemId()).name();
      case LAYER -> {
        String name = data.layer(lock.itemId()).name();
        yield lock.area().map(area -> name + " from " + area).orElse("all of " + name);
      }
      case OBJECT ->
          versions.all().stream()
              .filter(version -> version.id() == lock.itemId())
              .map(version -> "the version " + version.name())
              .findFirst()
              .orElse("version " + lock.itemId());
      case STATE -> "state " + lock.itemId();
    };
  }
}
