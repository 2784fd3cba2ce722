package lockstep.race.internal.classloading;

/**
 * An instruction of the code under test that can access shared state. Instrumented code passes it
 * to the hooks as a string constant, which needs no registry that would outlive a class loader.
 *
 * @param owner the internal name of the class that declares the field or method
 * @param source such as {@code Shop.java:12}
 */
public record AccessSite(
    SiteType type, String owner, String member, String descriptor, String source) {
  /** The kind of instruction. */
  public enum SiteType {
    READ_FIELD,
    WRITE_FIELD,
    READ_ELEMENT,
    WRITE_ELEMENT,
    ENTER_MONITOR,
    CALL_LIBRARY
  }

  private static final String SEPARATOR = "\t";

  public static AccessSite decode(String encoded) {
    String[] parts = encoded.split(SEPARATOR, 5);
    return new AccessSite(SiteType.valueOf(parts[0]), parts[1], parts[2], parts[3], parts[4]);
  }

  String encode() {
    return String.join(SEPARATOR, type.name(), owner, member, descriptor, source);
  }

  /** Returns the text for a timeline, such as "reads Shop.counter". */
  public String describe() {
    String name =
        owner.substring(Math.max(owner.lastIndexOf('/'), owner.lastIndexOf('$')) + 1)
            + "."
            + member;
    return switch (type) {
      case READ_FIELD -> "reads " + name;
      case WRITE_FIELD -> "writes " + name;
      case READ_ELEMENT -> "reads an array element";
      case WRITE_ELEMENT -> "writes an array element";
      case ENTER_MONITOR -> "synchronized";
      case CALL_LIBRARY -> "calls " + name.replace(".<init>", "") + "()";
    };
  }
}
