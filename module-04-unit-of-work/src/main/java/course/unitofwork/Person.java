package course.unitofwork;

/** A person in the directory. At least one person must be on call at all times. */
public final class Person extends DomainObject {
  private String name;
  private boolean onCall;

  /** Creates a person who is not stored yet. */
  public Person(long id, String name) {
    this(id, FIRST_VERSION, name, false);
  }

  Person(long id, long version, String name, boolean onCall) {
    super(id, version);
    this.name = name;
    this.onCall = onCall;
  }

  @Override
  public String table() {
    return "person";
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public boolean isOnCall() {
    return onCall;
  }

  public void setOnCall(boolean onCall) {
    this.onCall = onCall;
  }
}
