package course.optimistic;

import java.util.Set;

/**
 * The result of a {@link ThreeWayMerge}.
 *
 * @param clashes the conflicting fields, which the user must resolve
 */
public record Merge(Details merged, Set<Field> clashes) {
  public Merge {
    clashes = Set.copyOf(clashes);
  }
}
