package lockstep.support;

import jakarta.servlet.ServletRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import lockstep.support.page.SubmittedValues;

/**
 * The request parameters of a submitted form or a query string.
 *
 * <p>A field that is missing, repeated, malformed or too long causes a {@link Refusal}, which ends
 * the request with status 400 and a page that names the field. Read every field before changing any
 * data.
 */
public final class Form implements SubmittedValues {
  // Long.parseLong alone would also accept non-ASCII digits.
  private static final Pattern INTEGER_PATTERN = Pattern.compile("-?[0-9]+");

  private final ServletRequest request;

  private Form(ServletRequest request) {
    this.request = request;
  }

  /** Returns the fields of {@code request}. */
  public static Form of(ServletRequest request) {
    return new Form(request);
  }

  /**
   * Returns whether the request contains the field {@code name}, such as a selected checkbox or a
   * pressed button.
   */
  public boolean has(String name) {
    return !getValues(name).isEmpty();
  }

  /**
   * Returns a required single-line text field, without leading and trailing whitespace.
   *
   * @param maxLength the maximum length after whitespace is stripped
   * @throws Refusal if the field is missing, repeated, blank or too long, or contains a control
   *     character
   */
  public String text(String name, int maxLength) {
    return optionalText(name, maxLength).orElseThrow(() -> Refusal.badField(name, "is empty"));
  }

  /**
   * Like {@link #text}, but the value may be blank. The field must still be present, so that a
   * request that omits it cannot erase the stored value.
   *
   * @return the stripped text, or empty if it is blank
   * @throws Refusal if the field is missing, repeated or too long, or contains a control character
   */
  public Optional<String> optionalText(String name, int maxLength) {
    String text = getSingleValue(name).strip();
    if (text.length() > maxLength) {
      throw Refusal.badField(name, "is longer than " + maxLength + " characters");
    }
    if (text.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.badField(name, "contains a line break or another control character");
    }
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  /**
   * Returns an integer field, such as an id or a version.
   *
   * @throws Refusal if the field is missing or repeated, or is not a decimal {@code long}
   */
  public long number(String name) {
    return parseLong(name, getSingleValue(name));
  }

  /**
   * Returns an integer field in the range {@code min} to {@code max}, inclusive.
   *
   * @throws Refusal if the field is missing, repeated, malformed or out of range
   */
  public int number(String name, int min, int max) {
    long number = number(name);
    if (number < min || number > max) {
      throw Refusal.badField(name, "must be from " + min + " to " + max);
    }
    return (int) number;
  }

  /**
   * Returns all values of a repeatable integer field.
   *
   * @return the values in request order, or an empty list if the field is absent
   * @throws Refusal if a value is not a decimal {@code long}
   */
  public List<Long> numbers(String name) {
    return getValues(name).stream().map(value -> parseLong(name, value)).toList();
  }

  /**
   * Returns the constant of the enum {@code type} whose name equals the field's value, ignoring
   * case.
   *
   * @throws Refusal if the field is missing or repeated, or matches no constant
   */
  public <E extends Enum<E>> E choice(String name, Class<E> type) {
    String value = getSingleValue(name).strip();
    List<E> choices = Arrays.asList(type.getEnumConstants());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(value))
        .findFirst()
        .orElseThrow(() -> Refusal.badField(name, "must be one of " + choices));
  }

  /**
   * Returns the first value of the field {@code name} without validation, for example to show it
   * again in a rejected form.
   */
  @Override
  public Optional<String> findRawValue(String name) {
    return getValues(name).stream().findFirst();
  }

  private String getSingleValue(String name) {
    List<String> values = getValues(name);
    if (values.size() != 1) {
      throw Refusal.badField(name, values.isEmpty() ? "is missing" : "was sent more than once");
    }
    return values.getFirst();
  }

  private List<String> getValues(String name) {
    String[] values = request.getParameterValues(name);
    return values == null ? List.of() : List.of(values);
  }

  private static long parseLong(String name, String value) {
    String digits = value.strip();
    if (!INTEGER_PATTERN.matcher(digits).matches()) {
      throw Refusal.badField(name, "must be a whole number");
    }
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException e) {
      throw Refusal.badField(name, "has too many digits");
    }
  }
}
