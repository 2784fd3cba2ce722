package example.warehouse;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

/** A product whose updates Hibernate checks against its version. */
@Entity
public class Product {
  @Id long id;
  @Version long version;
  int priceInCents;
}
