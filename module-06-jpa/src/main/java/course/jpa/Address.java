package course.jpa;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.Table;
import jakarta.persistence.Version;

/** One address of a person. The table allows each person one address with each label. */
@Entity
@Table(name = "address")
public class Address {
  @Id
  @GeneratedValue
  @SequenceGenerator(sequenceName = "address_id", allocationSize = 1)
  private long id;

  @Version private long version;

  @Column(name = "person_id")
  private long personId;

  private String label;
  private String street;

  /** For Hibernate, which then sets the fields. */
  protected Address() {
    this(0, "", "");
  }

  /** Creates an address that gets its id from {@code EntityManager.persist}. */
  public Address(long personId, String label, String street) {
    this.personId = personId;
    this.label = label;
    this.street = street;
  }

  public long getId() {
    return id;
  }

  public long getVersion() {
    return version;
  }

  public long getPersonId() {
    return personId;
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
