package course.jpa.capstone;

import static course.jpa.capstone.ReservationRequest.NEW_SHOW;
import static course.jpa.capstone.ReservationRequest.OTHER_SHOW;
import static course.jpa.capstone.ReservationRequest.SHOW;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import lockstep.support.ManualClock;

/** Sends requests to a service or to the model, and remembers the id of each label. */
record ReservationClient(SeatReservations service, ManualClock clock, Map<String, Long> ids) {
  private static final long UNKNOWN_ID = 987_654;
  private static final String REJECTED = "rejected with ";

  /** Returns the id of a new reservation, or else the response as a string. */
  Object send(ReservationRequest request) throws Exception {
    if (request.delay().isPositive()) {
      clock.advance(request.delay());
    }
    try {
      return request.operation().run(service, ids.getOrDefault(request.label(), UNKNOWN_ID));
    } catch (RequestRejectedException e) {
      return REJECTED + e.getReason();
    }
  }

  /** Returns the model's response. Of several valid reasons, it names that of {@code actual}. */
  String predictResponse(ReservationRequest request, String actual) throws Exception {
    String expected = recordResponse(request, send(request));
    boolean namesValidReason =
        expected.startsWith(REJECTED)
            && service instanceof SequentialModel model
            && model.getLastReasons().stream().anyMatch(reason -> actual.equals(REJECTED + reason));
    return namesValidReason ? actual : expected;
  }

  /** Remembers the id if {@code response} is one, and returns the response without it. */
  String recordResponse(ReservationRequest request, Object response) {
    if (response instanceof Long id) {
      ids.put(request.label(), id);
      return ReservationRequest.ACCEPTED;
    }
    return response.toString();
  }

  /** Returns what customers can see now, keyed by what it describes. */
  ObservedState readState() throws SQLException {
    Map<String, String> facts = new LinkedHashMap<>();
    Map<String, Reservation> active = new LinkedHashMap<>();
    for (Map.Entry<String, Long> id : ids.entrySet()) {
      Optional<Reservation> found = service.find(id.getValue());
      if (found.isPresent()) {
        active.put(id.getKey(), found.get());
        facts.put(
            "the reservation of " + id.getKey(),
            ReservationRequest.describe(found.get(), id.getValue()));
      }
    }
    for (long showId : List.of(SHOW, OTHER_SHOW, NEW_SHOW)) {
      facts.put(
          "the free seats of show " + showId,
          new TreeSet<>(service.getFreeSeats(showId)).toString());
    }
    return new ObservedState(facts, active);
  }

  /** The state as text, and the active reservations by label. */
  record ObservedState(Map<String, String> facts, Map<String, Reservation> reservations) {}
}
