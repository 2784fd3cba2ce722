package course.optimistic;

/** One of a person's {@link Details}. */
public enum Field {
  FIRST_NAME("firstName", "First name"),
  LAST_NAME("lastName", "Last name"),
  PHONE("phone", "Phone");

  /** The width of every text column. */
  public static final int MAX_LENGTH = 40;

  private final String key;
  private final String label;

  Field(String key, String label) {
    this.key = key;
    this.label = label;
  }

  /** Returns the name of the form parameter. */
  public String key() {
    return key;
  }

  public String label() {
    return label;
  }

  public boolean required() {
    return this != PHONE;
  }
}
