package course.jpa;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;

/** A person in the directory. The application assigns the id. */
@Entity
@Table(name = "person")
public class Person {
  @Id private long id;
  @Version private long version;
  private String name;
  private String department;

  @Column(name = "on_call")
  private boolean onCall;

  /** For Hibernate, which then sets the fields. */
  protected Person() {
    this(0, 0, "", "", false);
  }

  public Person(long id, long version, String name, String department, boolean onCall) {
    this.id = id;
    this.version = version;
    this.name = name;
    this.department = department;
    this.onCall = onCall;
  }

  public long getId() {
    return id;
  }

  public long getVersion() {
    return version;
  }

  /** For a detached person only. Hibernate ignores this value in a managed one. */
  public void setVersion(long version) {
    this.version = version;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public String getDepartment() {
    return department;
  }

  public void setDepartment(String department) {
    this.department = department;
  }

  public boolean isOnCall() {
    return onCall;
  }

  public void setOnCall(boolean onCall) {
    this.onCall = onCall;
  }
}
