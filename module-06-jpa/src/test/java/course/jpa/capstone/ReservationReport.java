package course.jpa.capstone;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares what a service did with what the model did, and describes the differences. */
final class ReservationReport {
  private static final String ABSENT = "not active";

  private ReservationReport() {}

  /** Returns one paragraph for each key whose values differ. */
  static List<String> listDifferences(Map<String, String> expected, Map<String, String> actual) {
    return Stream.concat(expected.keySet().stream(), actual.keySet().stream())
        .distinct()
        .filter(key -> !expected.getOrDefault(key, ABSENT).equals(actual.getOrDefault(key, ABSENT)))
        .map(
            key ->
                "  %s\n    expected: %s\n    but was:  %s"
                    .formatted(
                        key, expected.getOrDefault(key, ABSENT), actual.getOrDefault(key, ABSENT)))
        .toList();
  }

  /** Names a seat that two customers have, or a customer who has too many. */
  static Optional<String> findBrokenRule(Map<String, Reservation> reservationsByLabel) {
    Map<String, String> labelsBySeat = new HashMap<>();
    Map<String, Integer> countsByCustomer = new HashMap<>();
    for (Map.Entry<String, Reservation> entry : reservationsByLabel.entrySet()) {
      Reservation reservation = entry.getValue();
      for (int seat : reservation.seats().stream().sorted().toList()) {
        String other = labelsBySeat.put(reservation.showId() + "/" + seat, entry.getKey());
        if (other != null) {
          return Optional.of("%s and %s both have seat %d.".formatted(other, entry.getKey(), seat));
        }
      }
      String customerKey = reservation.showId() + "/" + reservation.customer();
      int count = countsByCustomer.merge(customerKey, reservation.seats().size(), Integer::sum);
      if (count > 4) {
        return Optional.of(
            "%s has %d seats for one show.".formatted(reservation.customer(), count));
      }
    }
    return Optional.empty();
  }

  /** Says what a customer lost through the first wrong response, if a response is wrong. */
  static Optional<String> describeResponse(String expected, String actual) {
    if (expected.equals(actual)) {
      return Optional.empty();
    }
    if (expected.equals(ReservationRequest.ACCEPTED)) {
      return Optional.of("A customer's valid request was rejected.");
    }
    if (actual.equals(ReservationRequest.ACCEPTED)) {
      return Optional.of("A customer was told that an invalid request succeeded.");
    }
    return Optional.of("A customer was given wrong information.");
  }

  static String formatHistory(List<ReservationRequest> requests) {
    return requests.isEmpty()
        ? ""
        : requests.stream()
            .map(ReservationRequest::description)
            .collect(joining("\n  ", "\nEarlier requests:\n  ", ""));
  }
}
