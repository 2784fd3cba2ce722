package lockstep.race.internal.dependency;

import org.jspecify.annotations.Nullable;

/**
 * A read or a write of something that actors share.
 *
 * @param name a table, a counter, a field or a class; null for everything in the resource type
 * @param objectId the Java object, numbered within one execution; 0 for other resource types
 * @param key a primary key or an array index; null for all of them
 */
public record ResourceAccess(
    DependencyRule rule,
    ResourceType type,
    @Nullable String name,
    int objectId,
    @Nullable Object key,
    boolean isWrite) {

  /** Accesses of different types never conflict, except for {@link #EVERYTHING}. */
  public enum ResourceType {
    COMMITTED_ROWS,
    /** Row locks, and the uncommitted changes that they protect. */
    ROW_LOCKS,
    COUNTER,
    JAVA_OBJECT,
    EVERYTHING
  }

  /** Conflicts with every step. */
  public static final ResourceAccess UNKNOWN =
      new ResourceAccess(
          DependencyRule.UNKNOWN_EFFECT, ResourceType.EVERYTHING, null, 0, null, true);

  public boolean conflictsWith(
      ResourceAccess other, boolean comparesObjectIds, boolean comparesKeys) {
    return type == other.type
        && (isWrite || other.isWrite)
        && (!comparesObjectIds || objectId == other.objectId)
        && overlaps(name, other.name)
        && (!comparesKeys || overlaps(key, other.key));
  }

  private static boolean overlaps(@Nullable Object first, @Nullable Object second) {
    return first == null || second == null || first.equals(second);
  }
}
