package course.identity;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory object that represents a row. Each table has a subclass, and its ids are independent
 * of the ids of other tables. Loading a row twice creates two objects.
 */
public abstract class DomainObject {
  private @Nullable Long id;

  /** Returns the id of this object's row, or null while it has not been saved. */
  public final @Nullable Long id() {
    return id;
  }

  /**
   * Sets the id when the object is loaded or first saved.
   *
   * @throws IllegalStateException if the object already has an id
   */
  public final void assignId(long id) {
    if (this.id != null) {
      throw new IllegalStateException("This object already has the id " + this.id);
    }
    this.id = id;
  }

  /**
   * Returns whether both objects represent the same row: they are of the same class and have the
   * same id. An object that has no id yet is equal to itself and to nothing else.
   */
  @Override
  public final boolean equals(@Nullable Object other) {
    // TODO 1.4, steps 1 and 2
    return other instanceof DomainObject that && Objects.equals(id, that.id);
  }

  /**
   * Returns the same value for equal objects. An object that was added to a {@code HashSet} before
   * it was saved can still be found there afterwards. That matters more here than the speed of a
   * large set.
   */
  @Override
  public final int hashCode() {
    // TODO 1.4, step 2
    return Objects.hashCode(id);
  }
}
