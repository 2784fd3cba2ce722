package course.jpa.capstone;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * One request of a {@link ReservationScenario}. A label such as "Ada" names a customer and also the
 * reservation of her hold. "Ada (2nd)" is another reservation of the same customer.
 *
 * @param label empty if the request concerns no reservation
 * @param delay how far the clock advances before the request
 */
record ReservationRequest(String label, String description, Duration delay, Operation operation) {
  static final long SHOW = 301;
  static final long OTHER_SHOW = 5_000_000_302L;
  static final long NEW_SHOW = 303;
  static final String ACCEPTED = "accepted";

  interface Operation {
    /** Returns the id of a new reservation, or else the response as a string. */
    Object run(SeatReservations service, long reservationId) throws Exception;
  }

  private interface Command {
    void run(SeatReservations service, long reservationId) throws Exception;
  }

  static ReservationRequest addShow(long showId, int seatCount) {
    return createCommand(
        "", "show " + showId + " is added", (service, id) -> service.addShow(showId, seatCount));
  }

  static ReservationRequest hold(String label, Integer... seats) {
    return holdIn(SHOW, label, seats);
  }

  static ReservationRequest holdIn(long showId, String label, Integer... seats) {
    String customer = label.replaceFirst(" \\(.*", "");
    return new ReservationRequest(
        label,
        label + " holds " + List.of(seats) + (showId == SHOW ? "" : " of show " + showId),
        Duration.ZERO,
        (service, id) -> service.hold(showId, customer, toOrderedSet(seats)));
  }

  static ReservationRequest confirm(String label) {
    return createCommand(label, label + " confirms", SeatReservations::confirm);
  }

  static ReservationRequest cancel(String label) {
    return createCommand(label, label + " cancels", SeatReservations::cancel);
  }

  static ReservationRequest amend(String label, int revision, Integer... seats) {
    return createCommand(
        label,
        label + " amends revision " + revision + " to " + List.of(seats),
        (service, id) -> service.amend(id, revision, toOrderedSet(seats)));
  }

  static ReservationRequest find(String label) {
    return new ReservationRequest(
        label,
        label + " views the reservation",
        Duration.ZERO,
        (service, id) -> service.find(id).map(found -> describe(found, id)).orElse("not active"));
  }

  static ReservationRequest listFreeSeats() {
    return new ReservationRequest(
        "",
        "a visitor views the free seats",
        Duration.ZERO,
        (service, id) -> new TreeSet<>(service.getFreeSeats(SHOW)).toString());
  }

  /** Returns this request, sent {@code seconds} after the previous one. */
  ReservationRequest afterSeconds(int seconds) {
    return new ReservationRequest(
        label, seconds + " s later, " + description, Duration.ofSeconds(seconds), operation);
  }

  static String describe(Reservation reservation, long expectedId) {
    return "seats %s of show %d for %s, %s, revision %d%s"
        .formatted(
            new TreeSet<>(reservation.seats()),
            reservation.showId(),
            reservation.customer(),
            reservation.confirmed() ? "confirmed" : "unconfirmed",
            reservation.revision(),
            reservation.id() == expectedId ? "" : ", with the wrong id " + reservation.id());
  }

  private static ReservationRequest createCommand(
      String label, String description, Command command) {
    return new ReservationRequest(
        label,
        description,
        Duration.ZERO,
        (service, id) -> {
          command.run(service, id);
          return ACCEPTED;
        });
  }

  private static Set<Integer> toOrderedSet(Integer... seats) {
    return new LinkedHashSet<>(List.of(seats));
  }
}
