package lockstep.race.internal.application;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lockstep.race.Race;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.Schema;
import lockstep.race.internal.classloading.FieldReader;
import org.jspecify.annotations.Nullable;

/** Identifies an application: two calls of {@link Race#startOnce} with equal keys share one. */
public record ApplicationKey(
    Class<?> starterClass, List<Object> capturedValues, DatabaseEngine engine, Schema schema) {
  /**
   * Returns the key of a starter. If it has captured anything but constants, it may behave
   * differently in each test method, so {@code scenarioId} becomes part of the key.
   */
  public static ApplicationKey of(
      Object starter, String scenarioId, DatabaseEngine engine, Schema schema) {
    List<Object> values = new ArrayList<>();
    for (Field field : starter.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        values.add(toConstant(FieldReader.read(field, starter), scenarioId));
      }
    }
    return new ApplicationKey(starter.getClass(), values, engine, schema);
  }

  private static Object toConstant(@Nullable Object value, String scenarioId) {
    return switch (value) {
      case null -> Optional.empty();
      case Object[] array -> toConstant(Arrays.asList(array), scenarioId);
      case List<?> list -> list.stream().map(element -> toConstant(element, scenarioId)).toList();
      case Class<?> type -> type;
      case String text -> text;
      case Enum<?> constant -> constant;
      case Integer number -> number;
      case Long number -> number;
      case Boolean flag -> flag;
      default -> List.of(value.getClass(), scenarioId);
    };
  }
}
