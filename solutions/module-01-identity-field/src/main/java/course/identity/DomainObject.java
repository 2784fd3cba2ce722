package course.identity;

import org.jspecify.annotations.Nullable;

/**
 * An object in memory that stands for a row. Each table has a subclass, and numbers its rows
 * without regard to the others. A row that is loaded twice gives two objects.
 */
public abstract class DomainObject {
  private @Nullable Long id;

  /** The id of this object's row, or null while it has not been saved. */
  public final @Nullable Long id() {
    return id;
  }

  /** Gives the object its id, when it is loaded or first saved. This can happen only once. */
  public final void assignId(long id) {
    if (this.id != null) {
      throw new IllegalStateException("This object already has the id " + this.id);
    }
    this.id = id;
  }

  /**
   * Whether both objects stand for the same row: they are of the same class and have the same id.
   * An object that has no id yet is equal to itself and to nothing else.
   */
  @Override
  public final boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    return other instanceof DomainObject that
        && getClass() == that.getClass()
        && id != null
        && id.equals(that.id);
  }

  /**
   * The same for equal objects. An object that went into a {@code HashSet} before it was saved can
   * still be found there afterwards. That matters more here than the speed of a large set.
   */
  @Override
  public final int hashCode() {
    // Not the id: it changes from null to a number, and a hash set would look in the wrong place.
    return getClass().hashCode();
  }
}
