package course.identity;

/** The scope in which an id is unique. */
public enum IdSpace {
  /** Each table has a counter, named after it. An invoice and a parcel can both have the id 7. */
  PER_TABLE,

  /** All tables share the counter {@link #GLOBAL_COUNTER}. Only one row anywhere has the id 7. */
  GLOBAL;

  public static final String GLOBAL_COUNTER = "global";
}
