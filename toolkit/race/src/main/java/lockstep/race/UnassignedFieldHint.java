package lockstep.race;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.race.internal.classloading.FieldReader;

/** Explains a null field that JUnit or an extension assigned only in JUnit's copy of the test. */
final class UnassignedFieldHint {
  private static final Pattern NULL_FIELD = Pattern.compile("\\.(\\w+)\" is null");

  private UnassignedFieldHint() {}

  /** Returns {@code outcome}, with a longer message if such a field made it fail. */
  static Outcome addTo(Outcome outcome, List<Object> junitInstances) {
    Matcher nullField =
        NULL_FIELD.matcher(
            outcome
                .cause()
                .filter(NullPointerException.class::isInstance)
                .map(Throwable::getMessage)
                .orElse(""));
    if (!nullField.find()
        || junitInstances.stream()
            .noneMatch(instance -> isAssigned(nullField.group(1), instance))) {
      return outcome;
    }
    return new Outcome(
        outcome.verdict(),
        outcome.message()
            + "\nEach schedule has its own copy of the test class, so it does not see the value that @BeforeAll or an extension gave the field '"
            + nullField.group(1)
            + "'. Assign the field in a @BeforeEach method. If the value is slow to create, use race.startOnce(...) there.",
        outcome.timeline(),
        outcome.order(),
        outcome.token(),
        outcome.cause());
  }

  private static boolean isAssigned(String fieldName, Object instance) {
    return Stream.<Class<?>>iterate(instance.getClass(), Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
        .anyMatch(
            field ->
                field.getName().equals(fieldName) && FieldReader.read(field, instance) != null);
  }
}
