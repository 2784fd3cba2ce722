package lockstep.race.internal.classloading;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reads a field of an application object, whatever its access modifier. */
public final class FieldReader {
  private FieldReader() {}

  /** {@code owner} is null for a static field. */
  public static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read " + field, e);
    }
  }
}
