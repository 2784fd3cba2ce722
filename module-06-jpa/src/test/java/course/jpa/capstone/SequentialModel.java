package course.jpa.capstone;

import course.jpa.capstone.RequestRejectedException.Reason;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The requirements for one user at a time, in memory. The checks compare your service with it. */
final class SequentialModel implements SeatReservations {
  private final Clock clock;
  private final Map<Long, Integer> seatCounts = new HashMap<>();
  private final Map<Long, Reservation> reservations = new HashMap<>();
  private final Map<Long, Instant> expiries = new HashMap<>();
  private Set<Reason> lastReasons = Set.of();
  private long lastId;

  SequentialModel(Clock clock) {
    this.clock = clock;
  }

  @Override
  public void addShow(long showId, int seatCount) {
    seatCounts.put(showId, seatCount);
  }

  @Override
  public long hold(long showId, String customer, Set<Integer> seats)
      throws RequestRejectedException {
    store(
        new Reservation(++lastId, showId, customer, seats, false, 1), EnumSet.noneOf(Reason.class));
    expiries.put(lastId, clock.instant().plusSeconds(600));
    return lastId;
  }

  @Override
  public Optional<Reservation> find(long id) {
    return Optional.ofNullable(reservations.get(id)).filter(this::isActive);
  }

  @Override
  public Set<Integer> getFreeSeats(long showId) {
    Set<Integer> free = new HashSet<>();
    for (int seat = seatCounts.getOrDefault(showId, 0); seat > 0; seat--) {
      free.add(seat);
    }
    for (Reservation other : reservations.values()) {
      if (other.showId() == showId && isActive(other)) {
        free.removeAll(other.seats());
      }
    }
    return free;
  }

  @Override
  public void confirm(long id) throws RequestRejectedException {
    Reservation old = getActive(id);
    reservations.put(
        id, new Reservation(id, old.showId(), old.customer(), old.seats(), true, old.revision()));
  }

  @Override
  public void cancel(long id) throws RequestRejectedException {
    reservations.remove(getActive(id).id());
  }

  @Override
  public void amend(long id, int revision, Set<Integer> seats) throws RequestRejectedException {
    Reservation old = reservations.containsKey(id) ? reservations.get(id) : getActive(id);
    Set<Reason> reasons = EnumSet.noneOf(Reason.class);
    addIf(!isActive(old), Reason.NOT_ACTIVE, reasons);
    addIf(old.revision() != revision, Reason.STALE_REVISION, reasons);
    store(
        new Reservation(id, old.showId(), old.customer(), seats, old.confirmed(), revision + 1),
        reasons);
  }

  /** Returns every reason that applied to the last rejected request. A service may name any. */
  Set<Reason> getLastReasons() {
    return lastReasons;
  }

  private void store(Reservation next, Set<Reason> reasons) throws RequestRejectedException {
    for (int seat : next.seats()) {
      addIf(
          seat < 1 || seat > seatCounts.getOrDefault(next.showId(), 0),
          Reason.NO_SUCH_SEAT,
          reasons);
    }
    int total = next.seats().size();
    for (Reservation other : reservations.values()) {
      if (other.id() != next.id() && other.showId() == next.showId() && isActive(other)) {
        addIf(other.seats().stream().anyMatch(next.seats()::contains), Reason.SEAT_TAKEN, reasons);
        total += other.customer().equals(next.customer()) ? other.seats().size() : 0;
      }
    }
    addIf(total > 4, Reason.LIMIT_EXCEEDED, reasons);
    if (!reasons.isEmpty()) {
      throw createRejection(reasons);
    }
    reservations.put(next.id(), next);
  }

  private Reservation getActive(long id) throws RequestRejectedException {
    return find(id).orElseThrow(() -> createRejection(Set.of(Reason.NOT_ACTIVE)));
  }

  private boolean isActive(Reservation reservation) {
    return reservation.confirmed() || clock.instant().isBefore(expiries.get(reservation.id()));
  }

  private RequestRejectedException createRejection(Set<Reason> reasons) {
    lastReasons = reasons;
    return new RequestRejectedException(reasons.iterator().next());
  }

  private static void addIf(boolean applies, Reason reason, Set<Reason> reasons) {
    if (applies) {
      reasons.add(reason);
    }
  }
}
