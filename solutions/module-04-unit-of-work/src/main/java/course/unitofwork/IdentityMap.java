package course.unitofwork;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The objects that one request has loaded or created, by type and id. A new map is empty, and only
 * one thread uses it.
 */
public final class IdentityMap {
  private record Key(Class<?> type, long id) {
    static Key of(DomainObject object) {
      return new Key(object.getClass(), object.getId());
    }
  }

  private final Map<Key, DomainObject> objects = new HashMap<>();
  private final Set<Key> removed = new HashSet<>();

  /** Adds an object that was loaded or created. Callers never add two objects for one row. */
  public void add(DomainObject object) {
    objects.put(Key.of(object), object);
  }

  /**
   * Records that the request has removed {@code object}, whose row exists until the commit. The
   * object need not have been added.
   */
  public void markRemoved(DomainObject object) {
    removed.add(Key.of(object));
  }

  /**
   * Returns the same instance that was added with {@code type} and {@code id}, even if it is marked
   * as removed.
   */
  public <T extends DomainObject> Optional<T> get(Class<T> type, long id) {
    return Optional.ofNullable(objects.get(new Key(type, id))).map(type::cast);
  }

  /** Returns whether the object with {@code type} and {@code id} is marked as removed. */
  public boolean isRemoved(Class<? extends DomainObject> type, long id) {
    return removed.contains(new Key(type, id));
  }
}
