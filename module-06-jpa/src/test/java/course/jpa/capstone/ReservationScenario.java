package course.jpa.capstone;

import static course.jpa.capstone.ReservationRequest.OTHER_SHOW;
import static course.jpa.capstone.ReservationRequest.SHOW;

import course.jpa.JpaApplication;
import course.jpa.capstone.ReservationClient.ObservedState;
import course.jpa.capstone.design.SeatReservationsFactory;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.checks.PostgresTransactionRules;
import lockstep.checks.StudentSchema;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;
import lockstep.support.ManualClock;

/**
 * Sends requests to your service on separate servers. The responses and the final state must equal
 * those of the {@link SequentialModel} for some order of the concurrent requests. The show has
 * eight seats, and the other show has six.
 */
final class ReservationScenario {
  private static final String THROWN = "an exception";

  private final Race race;
  private final ReservationClient client;
  private final List<ReservationRequest> history;

  /** A concurrent request and its response. */
  private record Exchange(String server, ReservationRequest request, String response) {
    String getKey() {
      return server + ": " + request.description();
    }
  }

  private ReservationScenario(Race race, List<ReservationRequest> history) throws Exception {
    this.race = race;
    this.history = history;
    race.schema(StudentSchema.parse(SeatReservationsFactory.getSchema()));
    race.separateServers();
    race.forbidLeaks();
    ManualClock clock = race.shared(ManualClock::new);
    Map<String, Long> ids = race.shared(LinkedHashMap::new);
    SeatReservations service =
        SeatReservationsFactory.create(
            new ServerResources(
                PostgresTransactionRules.applyTo(race.dataSource()), startJpa(race), clock));
    race.setUp(db -> sendHistory(new ReservationClient(service, clock, ids)));
    client = new ReservationClient(service, clock, new LinkedHashMap<>(ids));
  }

  /** Sends {@code requests} one after the other, before the race, and checks each response. */
  static ReservationScenario given(Race race, ReservationRequest... requests) throws Exception {
    return new ReservationScenario(race, List.of(requests));
  }

  /** Sends each of {@code requests} to a server of its own, at the same time. */
  void when(ReservationRequest... requests) {
    List<Actor<Object>> actors = new ArrayList<>();
    for (ReservationRequest request : requests) {
      actors.add(race.actor("Server " + (char) ('A' + actors.size()), () -> send(request)));
    }
    race.check(
        db -> {
          List<Exchange> exchanges = new ArrayList<>();
          for (int index = 0; index < requests.length; index++) {
            Actor<Object> actor = actors.get(index);
            Object response = actor.succeeded() ? actor.result() : THROWN;
            exchanges.add(
                new Exchange(
                    actor.name(),
                    requests[index],
                    client.recordResponse(requests[index], response)));
          }
          assertEqualsSomeOrder(exchanges);
        });
  }

  /** As {@link #when}, and also makes each statement and each commit fail in turn. */
  void whenDatabaseFails(ReservationRequest... requests) {
    race.failEachCall(CallKind.EXECUTE, CallKind.COMMIT);
    when(requests);
  }

  private static Optional<EntityManagerFactory> startJpa(Race race) throws Exception {
    if (SeatReservationsFactory.getEntityClasses().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        race.startOnce(
            dataSource ->
                JpaApplication.createEntityManagerFactory(
                    PostgresTransactionRules.applyTo(dataSource),
                    SeatReservationsFactory.getEntityClasses())));
  }

  private Object send(ReservationRequest request) throws Exception {
    if (request.delay().isPositive()) {
      race.step("(" + request.description() + ")");
    } else {
      race.note(request.description());
    }
    return client.send(request);
  }

  private void sendHistory(ReservationClient actual) throws Exception {
    addShows(actual.service());
    ReservationClient model = createModel(List.of());
    for (int index = 0; index < history.size(); index++) {
      ReservationRequest request = history.get(index);
      String response = actual.recordResponse(request, actual.send(request));
      String expected = model.predictResponse(request, response);
      Optional<String> loss = ReservationReport.describeResponse(expected, response);
      if (loss.isPresent()) {
        throw createError(
            loss.get(),
            ReservationReport.listDifferences(
                Map.of(request.description(), expected), Map.of(request.description(), response)),
            history.subList(0, index));
      }
    }
  }

  private void assertEqualsSomeOrder(List<Exchange> exchanges) throws Exception {
    ObservedState state = client.readState();
    // A request that ended with a database failure must have had no effect.
    List<Exchange> completed =
        exchanges.stream().filter(exchange -> !exchange.response().equals(THROWN)).toList();
    Map<String, String> actual = new LinkedHashMap<>();
    completed.forEach(exchange -> actual.put(exchange.getKey(), exchange.response()));
    actual.putAll(state.facts());
    List<Map<String, String>> outcomes = new ArrayList<>();
    addSerialOutcomes(List.of(), completed, outcomes);
    if (outcomes.contains(actual)) {
      return;
    }
    Map<String, String> closest =
        outcomes.stream()
            .min(
                Comparator.comparingInt(
                    outcome -> ReservationReport.listDifferences(outcome, actual).size()))
            .orElseThrow();
    String loss =
        ReservationReport.findBrokenRule(state.reservations())
            .or(
                () ->
                    completed.stream()
                        .flatMap(
                            exchange ->
                                ReservationReport.describeResponse(
                                    closest.get(exchange.getKey()), exchange.response())
                                    .stream())
                        .findFirst())
            .orElse(
                completed.size() < exchanges.size()
                    ? "A customer got an error, but a part of the request was stored."
                    : "The stored seats are not those that the customers were promised.");
    throw createError(
        completed.size() > 1
            ? loss + "\nNo order of the requests has this result. The closest one differs here:"
            : loss,
        ReservationReport.listDifferences(closest, actual),
        history);
  }

  /** Adds the model's outcome for each order of {@code remaining} after {@code prefix}. */
  private void addSerialOutcomes(
      List<Exchange> prefix, List<Exchange> remaining, List<Map<String, String>> outcomes)
      throws Exception {
    for (Exchange next : remaining) {
      List<Exchange> longerPrefix = new ArrayList<>(prefix);
      longerPrefix.add(next);
      addSerialOutcomes(
          longerPrefix, remaining.stream().filter(other -> !other.equals(next)).toList(), outcomes);
    }
    if (remaining.isEmpty()) {
      ReservationClient model = createModel(history);
      Map<String, String> outcome = new LinkedHashMap<>();
      for (Exchange exchange : prefix) {
        outcome.put(
            exchange.getKey(), model.predictResponse(exchange.request(), exchange.response()));
      }
      outcome.putAll(model.readState().facts());
      outcomes.add(outcome);
    }
  }

  private static ReservationClient createModel(List<ReservationRequest> requests) throws Exception {
    ManualClock clock = new ManualClock();
    ReservationClient model =
        new ReservationClient(new SequentialModel(clock), clock, new LinkedHashMap<>());
    addShows(model.service());
    for (ReservationRequest request : requests) {
      model.recordResponse(request, model.send(request));
    }
    return model;
  }

  private static void addShows(SeatReservations service) throws Exception {
    service.addShow(SHOW, 8);
    service.addShow(OTHER_SHOW, 6);
  }

  private static AssertionError createError(
      String heading, List<String> differences, List<ReservationRequest> earlierRequests) {
    return new AssertionError(
        heading
            + "\n"
            + String.join("\n", differences)
            + ReservationReport.formatHistory(earlierRequests));
  }
}
