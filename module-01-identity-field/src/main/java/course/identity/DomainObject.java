package course.identity;

import java.util.Objects;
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
    // TODO 1.4, steps 1 and 2
    return other instanceof DomainObject that && Objects.equals(id, that.id);
  }

  /**
   * The same for equal objects. An object that went into a {@code HashSet} before it was saved can
   * still be found there afterwards. That matters more here than the speed of a large set.
   */
  @Override
  public final int hashCode() {
    // TODO 1.4, step 2
    return Objects.hashCode(id);
  }
}
