package example.warehouse;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A shelf without a version, so only a lock can protect its quantity. */
@Entity
public class Shelf {
  @Id long id;
  int quantity;
}
