package lockstep.race.internal.application;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The saved value of a field. {@code owner} is null for a static field. */
record FieldCell(Field field, @Nullable Object owner, @Nullable Object savedValue) {
  void restore() {
    try {
      field.set(owner, savedValue);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot restore " + field, e);
    }
  }
}
