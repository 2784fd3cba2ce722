package lockstep.race.internal.serial;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedCollection;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lockstep.race.internal.classloading.FieldReader;
import lockstep.race.internal.classloading.IsolatingClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * A cell or a part of a result, as text that is independent of its class loader and connection.
 *
 * @param isClockOrRandom whether it is a time or a UUID, which can differ in each execution
 */
record PlainValue(String text, boolean isClockOrRandom) {
  private static final int MAX_DEPTH = 8;
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static PlainValue ofCell(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof byte[] || value instanceof Blob) {
      return ofScalar(HexFormat.of().formatHex(row.getBytes(column)));
    }
    return ofScalar(value == null || isScalar(value) ? value : row.getString(column));
  }

  /** Returns the scalars of a result in order, between the brackets that show its structure. */
  static List<PlainValue> ofResult(@Nullable Object result) {
    List<PlainValue> parts = new ArrayList<>();
    addParts(result, parts, 0);
    return parts;
  }

  private static void addParts(@Nullable Object value, List<PlainValue> parts, int depth) {
    if (value == null || isScalar(value)) {
      parts.add(ofScalar(value));
      return;
    }
    if (depth == MAX_DEPTH) {
      throw createUnsupportedResult(value);
    }
    parts.add(new PlainValue("[", false));
    findElements(value).forEach(element -> addParts(element, parts, depth + 1));
    parts.add(new PlainValue("]", false));
  }

  private static Collection<?> findElements(Object value) {
    Class<?> type = value.getClass();
    boolean isFromJdk = type.getClassLoader() == null;
    return switch (value) {
      case Optional<?> optional -> optional.stream().toList();
      case SequencedCollection<?> sequence when isFromJdk -> sequence;
      case Collection<?> unordered when isFromJdk -> sortByText(unordered);
      case Map<?, ?> map when isFromJdk -> sortByText(map.entrySet());
      case Map.Entry<?, ?> entry -> Arrays.asList(entry.getKey(), entry.getValue());
      default ->
          type.isArray()
              ? IntStream.range(0, Array.getLength(value))
                  .mapToObj(index -> Array.get(value, index))
                  .toList()
              : readFields(value);
    };
  }

  private static List<?> sortByText(Collection<?> elements) {
    return elements.stream()
        .sorted(Comparator.comparing(element -> ofResult(element).toString()))
        .toList();
  }

  private static List<@Nullable Object> readFields(Object value) {
    List<@Nullable Object> values = new ArrayList<>(List.of(value.getClass().getSimpleName()));
    for (Class<?> type = value.getClass();
        type != Object.class && type != Record.class;
        type = type.getSuperclass()) {
      if (!IsolatingClassLoader.isInstrumented(type)) {
        throw createUnsupportedResult(value);
      }
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          values.add(FieldReader.read(field, value));
        }
      }
    }
    return values;
  }

  private static boolean isScalar(Object value) {
    return value instanceof Number
        || value instanceof CharSequence
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof Enum
        || value instanceof UUID
        || value instanceof Date
        || value.getClass().getPackageName().equals("java.time");
  }

  private static PlainValue ofScalar(@Nullable Object value) {
    String text =
        value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    boolean isQuoted = value != null && !(value instanceof Number || value instanceof Boolean);
    return new PlainValue(
        isQuoted ? "'" + text.replace("'", "''") + "'" : text,
        value instanceof Date || value instanceof Temporal || UUID_TEXT.matcher(text).matches());
  }

  private static IllegalArgumentException createUnsupportedResult(Object value) {
    return new IllegalArgumentException(
        "race.checkSerializable() cannot compare a result that contains a %s. Let the actor return numbers, strings, records or collections of these, or nothing."
            .formatted(value.getClass().getName()));
  }
}
