package lockstep.race.internal.memory;

import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.ClassLoaderPool;
import org.jspecify.annotations.Nullable;

/**
 * A read or a write of one Java object.
 *
 * @param name a field, a monitor or the object's class; null for all fields
 * @param index an array index; null for the whole object
 */
public record MemoryAccess(
    Object target, @Nullable String name, @Nullable Integer index, boolean isWrite) {
  static final String ARRAY_ELEMENTS = "[]";

  /** Describes a field or array instruction. */
  public static MemoryAccess of(Object target, int arrayIndex, AccessSite site) {
    return switch (site.type()) {
      case READ_ELEMENT -> new MemoryAccess(target, ARRAY_ELEMENTS, arrayIndex, false);
      case WRITE_ELEMENT -> new MemoryAccess(target, ARRAY_ELEMENTS, arrayIndex, true);
      default -> {
        boolean isWrite = site.type() == AccessSite.SiteType.WRITE_FIELD;
        if (target instanceof ClassLoader) {
          yield new MemoryAccess(target, site.owner() + "." + site.member(), null, isWrite);
        }
        yield ClassLoaderPool.isApplicationCode(target.getClass())
            ? new MemoryAccess(target, site.member(), null, isWrite)
            : ofObject(target, isWrite);
      }
    };
  }

  public static MemoryAccess ofMonitor(Object monitor) {
    return new MemoryAccess(monitor, "monitor", null, true);
  }

  static MemoryAccess ofObject(Object target, boolean isWrite) {
    return new MemoryAccess(
        target,
        target.getClass().isArray() ? ARRAY_ELEMENTS : target.getClass().getName(),
        null,
        isWrite);
  }
}
