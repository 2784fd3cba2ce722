package course.unitofwork;

/** One address of a person, who has at most one with each label, such as Home or Work. */
public final class Address extends DomainObject {
  private final String label;
  private long personId;
  private String street;

  /** Creates an address that is not stored yet. */
  public Address(long id, long personId, String label, String street) {
    this(id, FIRST_VERSION, personId, label, street);
  }

  Address(long id, long version, long personId, String label, String street) {
    super(id, version);
    this.personId = personId;
    this.label = label;
    this.street = street;
  }

  @Override
  public String table() {
    return "address";
  }

  public long getPersonId() {
    return personId;
  }

  public void setPersonId(long personId) {
    this.personId = personId;
  }

  public String getLabel() {
    return label;
  }

  public String getStreet() {
    return street;
  }

  public void setStreet(String street) {
    this.street = street;
  }
}
