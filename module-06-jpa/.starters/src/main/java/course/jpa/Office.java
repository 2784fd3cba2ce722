package course.jpa;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/**
 * An office that several people share.
 *
 * <p><b>Step 1.</b> Hibernate must reject the update of an office whose row has been changed or
 * deleted since it was loaded, whichever fields were edited. Each update increments the column
 * {@code version} by exactly 1. Setting a field to the value that it already has writes nothing.
 */
@Entity
@Table(name = "office")
public class Office {
  @Id private long id;

  // TODO 6.1
  private long version;

  private String phone = "";

  @Column(name = "desk_count")
  private int deskCount;

  /** For Hibernate, which then sets the fields. */
  protected Office() {}

  public long getId() {
    return id;
  }

  public long getVersion() {
    return version;
  }

  public String getPhone() {
    return phone;
  }

  public void setPhone(String phone) {
    this.phone = phone;
    // TODO 6.1
    version++;
  }

  public int getDeskCount() {
    return deskCount;
  }

  public void setDeskCount(int deskCount) {
    this.deskCount = deskCount;
    // TODO 6.1
    version++;
  }
}
