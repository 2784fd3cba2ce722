package course.jpa.capstone.design;

import course.jpa.capstone.RequestRejectedException;
import course.jpa.capstone.RequestRejectedException.Reason;
import course.jpa.capstone.Reservation;
import course.jpa.capstone.SeatReservations;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.commons.dbutils.DbUtils;

/** A pessimistic design: each change locks the row of its show before it reads anything else. */
final class LockingReservations implements SeatReservations {
  private static final Duration HOLD_DURATION = Duration.ofMinutes(10);

  private final DataSource dataSource;
  private final Clock clock;

  LockingReservations(DataSource dataSource, Clock clock) {
    this.dataSource = dataSource;
    this.clock = clock;
  }

  @Override
  public void addShow(long showId, int seatCount) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      new ReservationGateway(connection).insertShow(showId, seatCount);
    }
  }

  @Override
  public long hold(long showId, String customer, Set<Integer> seats)
      throws RequestRejectedException, SQLException {
    return runInTransaction(
        gateway -> {
          lockShow(gateway, showId).validateHold(customer, seats);
          long id =
              gateway.insertReservation(showId, customer, clock.instant().plus(HOLD_DURATION));
          gateway.insertSeats(id, seats);
          return id;
        });
  }

  @Override
  public Optional<Reservation> find(long reservationId) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      return new ReservationGateway(connection).findActive(reservationId, clock.instant());
    }
  }

  @Override
  public Set<Integer> getFreeSeats(long showId) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      ReservationGateway gateway = new ReservationGateway(connection);
      return readPlan(gateway, showId, gateway.readSeatCount(showId)).getFreeSeats();
    }
  }

  @Override
  public void confirm(long reservationId) throws RequestRejectedException, SQLException {
    runInTransaction(
        gateway -> {
          lockShowOf(gateway, reservationId).getReservation(reservationId);
          return gateway.confirm(reservationId);
        });
  }

  @Override
  public void cancel(long reservationId) throws RequestRejectedException, SQLException {
    runInTransaction(
        gateway -> {
          lockShowOf(gateway, reservationId).getReservation(reservationId);
          return gateway.delete(reservationId);
        });
  }

  @Override
  public void amend(long reservationId, int expectedRevision, Set<Integer> seats)
      throws RequestRejectedException, SQLException {
    runInTransaction(
        gateway -> {
          SeatingPlan plan = lockShowOf(gateway, reservationId);
          plan.validateAmendment(reservationId, expectedRevision, seats);
          gateway.deleteSeats(reservationId);
          gateway.insertSeats(reservationId, seats);
          return gateway.incrementRevision(reservationId);
        });
  }

  /** A reservation never moves to another show, so its show's id can be read before the lock. */
  private SeatingPlan lockShowOf(ReservationGateway gateway, long reservationId)
      throws RequestRejectedException, SQLException {
    Optional<Long> showId =
        gateway.findActive(reservationId, clock.instant()).map(Reservation::showId);
    return lockShow(
        gateway, showId.orElseThrow(() -> new RequestRejectedException(Reason.NOT_ACTIVE)));
  }

  private SeatingPlan lockShow(ReservationGateway gateway, long showId) throws SQLException {
    return readPlan(gateway, showId, gateway.lockAndReadSeatCount(showId));
  }

  /** A change reads the clock here, after its lock, because a hold can expire while it waits. */
  private SeatingPlan readPlan(ReservationGateway gateway, long showId, int seatCount)
      throws SQLException {
    return new SeatingPlan(seatCount, gateway.findActiveByShow(showId, clock.instant()));
  }

  private <T> T runInTransaction(Work<T> work) throws RequestRejectedException, SQLException {
    try (Connection connection = dataSource.getConnection()) {
      connection.setAutoCommit(false);
      try {
        T result = work.run(new ReservationGateway(connection));
        connection.commit();
        return result;
      } catch (Throwable failure) {
        DbUtils.rollbackQuietly(connection);
        throw failure;
      }
    }
  }

  private interface Work<T> {
    T run(ReservationGateway gateway) throws RequestRejectedException, SQLException;
  }
}
