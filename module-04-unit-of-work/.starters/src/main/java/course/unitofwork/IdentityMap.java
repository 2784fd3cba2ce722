package course.unitofwork;

import java.util.Optional;

/**
 * The objects that one request has loaded or created, by type and id. A new map is empty, and only
 * one thread uses it.
 */
public final class IdentityMap {
  // TODO 4.3

  /** Adds an object that was loaded or created. Callers never add two objects for one row. */
  public void add(DomainObject object) {}

  /**
   * Records that the request has removed {@code object}, whose row exists until the commit. The
   * object need not have been added.
   */
  public void markRemoved(DomainObject object) {}

  /**
   * Returns the same instance that was added with {@code type} and {@code id}, even if it is marked
   * as removed.
   */
  public <T extends DomainObject> Optional<T> get(Class<T> type, long id) {
    return Optional.empty();
  }

  /** Returns whether the object with {@code type} and {@code id} is marked as removed. */
  public boolean isRemoved(Class<? extends DomainObject> type, long id) {
    return false;
  }
}
