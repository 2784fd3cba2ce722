package course.unitofwork;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/**
 * Records one request's changes to its objects, and writes them all at the commit.
 *
 * <p><b>Step 1.</b> Transaction Scripts register the same object many times, in any order.
 * Registering writes nothing. At the commit, an object occurs at most once, in at most one list of
 * the {@link Changes}. A registration that is rejected has no effect.
 *
 * <p><b>Step 2.</b> {@link #find} reflects the registrations: a new person can be found by id, and
 * a removed object cannot be found at all. Finding an object does not register it.
 */
public final class UnitOfWork {
  private enum State {
    READ,
    NEW,
    DIRTY,
    REMOVED,
    /** Removed while it was still new, so no statement is needed for it. */
    DISCARDED
  }

  private final IdentityMap map = new IdentityMap();
  private final Finder finder;
  private final ChangeWriter writer;
  private final Map<DomainObject, State> states = new LinkedHashMap<>();

  public UnitOfWork(DataSource dataSource, ChangeWriter writer) {
    this.finder = new Finder(dataSource, map);
    this.writer = writer;
  }

  /** Returns the finder, which shares this unit's identity map. */
  public Finder find() {
    return finder;
  }

  /**
   * Registers an object that has no row yet. A second call for the same object may be ignored or
   * rejected.
   *
   * @throws IllegalStateException if {@code object} is registered as dirty, removed or read
   */
  public void registerNew(DomainObject object) {
    if (states.putIfAbsent(object, State.NEW) != null) {
      throw new IllegalStateException(object + " is already registered, so it cannot be new");
    }
    map.add(object);
  }

  /**
   * Registers an object that has changed. A new object stays new: its insert will include the
   * change.
   *
   * @throws IllegalStateException if {@code object} has been removed
   */
  public void registerDirty(DomainObject object) {
    State next =
        switch (states.getOrDefault(object, State.READ)) {
          case READ, DIRTY -> State.DIRTY;
          case NEW -> State.NEW;
          case REMOVED, DISCARDED ->
              throw new IllegalStateException(object + " is removed, so it cannot be changed");
        };
    states.put(object, next);
  }

  /**
   * Registers an object for deletion, whatever its earlier registrations. A new object has no row
   * to delete, so it is then in no list. A second call for the same object has no effect.
   */
  public void registerRemoved(DomainObject object) {
    State next =
        switch (states.getOrDefault(object, State.READ)) {
          case READ, DIRTY, REMOVED -> State.REMOVED;
          case NEW, DISCARDED -> State.DISCARDED;
        };
    states.put(object, next);
    map.markRemoved(object);
  }

  /**
   * Registers an object that a decision was based on. This has no effect on an object that is new,
   * dirty or removed, and a read object can still become dirty or removed.
   */
  public void registerRead(DomainObject object) {
    states.putIfAbsent(object, State.READ);
  }

  /**
   * Passes all registered objects to the writer in one call, which may be skipped if there are
   * none.
   *
   * <p><b>Step 2.</b> Afterwards nothing is registered, and the unit can be used again. If the
   * writer throws, this method propagates the exception, and all registrations are kept for a
   * retry.
   */
  public void commit() throws SQLException, LostUpdateException {
    writer.write(
        new Changes(
            getObjectsIn(State.NEW),
            getObjectsIn(State.DIRTY),
            getObjectsIn(State.REMOVED),
            getObjectsIn(State.READ)));
    states.clear();
  }

  private List<DomainObject> getObjectsIn(State state) {
    return states.keySet().stream().filter(object -> states.get(object) == state).toList();
  }
}
