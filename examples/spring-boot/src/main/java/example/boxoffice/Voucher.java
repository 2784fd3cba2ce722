package example.boxoffice;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A voucher whose updates Hibernate checks against its version. */
@Entity
public class Voucher {
  @Id long id;
  @Version long version;
  int balance;
}
