package example.warehouse;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** One delivery. Hibernate takes its id from a sequence, in blocks of 50. */
@Entity
public class Delivery {
  @Id @GeneratedValue @Nullable Long id;
  int quantity;
}
