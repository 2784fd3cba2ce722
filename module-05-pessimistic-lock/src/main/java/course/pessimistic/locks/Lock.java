package course.pessimistic.locks;

import java.util.Optional;

/**
 * A row of one of the four lock tables, or a request for one.
 *
 * @param area the part of a layer that is locked; empty for a whole layer and for the other kinds
 */
public record Lock(long processId, LockKind kind, long itemId, Mode mode, Optional<Area> area) {

  /** Creates a lock on a whole item. */
  public Lock(long processId, LockKind kind, long itemId, Mode mode) {
    this(processId, kind, itemId, mode, Optional.empty());
  }

  /** Returns a copy of this lock with the mode {@code otherMode}. */
  public Lock as(Mode otherMode) {
    return new Lock(processId, kind, itemId, otherMode, area);
  }

  /** Returns a description such as "a shared lock on state 7". */
  @Override
  public String toString() {
    return "%s lock on %s %s%s"
        .formatted(
            mode == Mode.SHARED ? "a shared" : "an exclusive",
            kind.noun(),
            itemId,
            area.map(part -> " from " + part).orElse(""));
  }
}
