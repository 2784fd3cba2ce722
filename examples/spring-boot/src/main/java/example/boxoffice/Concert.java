package example.boxoffice;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A concert without a version, so only a lock can protect its number of free seats. */
@Entity
public class Concert {
  @Id long id;
  int freeSeats;
}
