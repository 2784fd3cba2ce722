package course.optimistic;

import java.util.function.Function;

/** The editable fields of a person. {@code phone} is the empty string if the person has none. */
public record Details(String firstName, String lastName, String phone) {
  static final Details BLANK = new Details("", "", "");

  /** Creates details by applying {@code value} to each field. */
  public static Details from(Function<Field, String> value) {
    return new Details(
        value.apply(Field.FIRST_NAME), value.apply(Field.LAST_NAME), value.apply(Field.PHONE));
  }

  public String get(Field field) {
    return switch (field) {
      case FIRST_NAME -> firstName;
      case LAST_NAME -> lastName;
      case PHONE -> phone;
    };
  }

  /** Returns a copy in which {@code field} has {@code value}. */
  public Details with(Field field, String value) {
    return from(each -> each == field ? value : get(each));
  }

  public String fullName() {
    return firstName + " " + lastName;
  }

  @Override
  public String toString() {
    return fullName() + " (" + (phone.isEmpty() ? "no phone" : phone) + ")";
  }
}
