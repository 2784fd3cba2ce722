package course.jpa.capstone;

import java.util.Set;

/**
 * An active reservation, as a customer sees it.
 *
 * @param revision 1 plus the number of times that it has been amended
 */
public record Reservation(
    long id, long showId, String customer, Set<Integer> seats, boolean confirmed, int revision) {
  public Reservation {
    seats = Set.copyOf(seats);
  }
}
