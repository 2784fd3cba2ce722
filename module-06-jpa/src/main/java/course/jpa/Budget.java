package course.jpa;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** Money that can be spent on one purpose. It has no version, so Hibernate detects no conflict. */
@Entity
@Table(name = "budget")
public class Budget {
  @Id private long id;
  private String purpose = "";
  private long balance;

  /** For Hibernate, which then sets the fields. */
  protected Budget() {}

  public long getId() {
    return id;
  }

  public String getPurpose() {
    return purpose;
  }

  public long getBalance() {
    return balance;
  }

  public void setBalance(long balance) {
    this.balance = balance;
  }
}
