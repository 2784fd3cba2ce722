package course.optimistic;

import java.util.EnumSet;
import java.util.Set;

/** Combines two users' edits of one person. It needs no database. */
public final class ThreeWayMerge {
  private ThreeWayMerge() {}

  /**
   * Merges field by field. Any difference is a change, including a difference in letter case and
   * clearing a field.
   *
   * <p>Step 1. The merged details hold every change that either side made. Where both sides changed
   * a field, they hold the submitted value.
   *
   * <p>Step 2. The conflicting fields, {@link Merge#clashes}, are those in which keeping one side's
   * change loses the other's.
   *
   * @param original what this user's form showed when it was opened
   * @param stored the current values, with the changes of other users
   * @param submitted the values that this user submitted
   */
  public static Merge of(Details original, Details stored, Details submitted) {
    // TODO 3.4
    Set<Field> conflicts = EnumSet.noneOf(Field.class);
    for (Field field : Field.values()) {
      if (!submitted.get(field).equals(stored.get(field))) {
        conflicts.add(field);
      }
    }
    return new Merge(submitted, conflicts);
  }
}
