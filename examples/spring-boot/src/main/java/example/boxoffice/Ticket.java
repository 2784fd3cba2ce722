package example.boxoffice;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** One ticket. Hibernate takes its id from a sequence, in blocks of 50. */
@Entity
public class Ticket {
  @Id @GeneratedValue @Nullable Long id;
  long concertId;
  String holder;

  protected Ticket() {}

  Ticket(long concertId, String holder) {
    this.concertId = concertId;
    this.holder = holder;
  }
}
