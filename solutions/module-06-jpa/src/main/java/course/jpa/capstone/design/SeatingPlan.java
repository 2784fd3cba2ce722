package course.jpa.capstone.design;

import course.jpa.capstone.RequestRejectedException;
import course.jpa.capstone.RequestRejectedException.Reason;
import course.jpa.capstone.Reservation;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The active reservations of one show at one instant, and the rules for changing them. */
record SeatingPlan(int seatCount, List<Reservation> reservations) {
  private static final int MAX_SEATS_PER_CUSTOMER = 4;

  Set<Integer> getFreeSeats() {
    Set<Integer> freeSeats = new TreeSet<>(IntStream.rangeClosed(1, seatCount).boxed().toList());
    reservations.forEach(reservation -> freeSeats.removeAll(reservation.seats()));
    return freeSeats;
  }

  Reservation getReservation(long id) throws RequestRejectedException {
    return reservations.stream()
        .filter(reservation -> reservation.id() == id)
        .findFirst()
        .orElseThrow(() -> new RequestRejectedException(Reason.NOT_ACTIVE));
  }

  void validateHold(String customer, Set<Integer> seats) throws RequestRejectedException {
    if (seats.stream().anyMatch(seat -> seat < 1 || seat > seatCount)) {
      throw new RequestRejectedException(Reason.NO_SUCH_SEAT);
    }
    if (!getFreeSeats().containsAll(seats)) {
      throw new RequestRejectedException(Reason.SEAT_TAKEN);
    }
    int reservedCount =
        reservations.stream()
            .filter(reservation -> reservation.customer().equals(customer))
            .mapToInt(reservation -> reservation.seats().size())
            .sum();
    if (reservedCount + seats.size() > MAX_SEATS_PER_CUSTOMER) {
      throw new RequestRejectedException(Reason.LIMIT_EXCEEDED);
    }
  }

  void validateAmendment(long id, int expectedRevision, Set<Integer> seats)
      throws RequestRejectedException {
    Reservation amended = getReservation(id);
    if (amended.revision() != expectedRevision) {
      throw new RequestRejectedException(Reason.STALE_REVISION);
    }
    List<Reservation> others = reservations.stream().filter(other -> other.id() != id).toList();
    new SeatingPlan(seatCount, others).validateHold(amended.customer(), seats);
  }
}
