package course.jpa.capstone;

import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/**
 * Reserves the seats of shows. A reservation is <em>active</em> from its hold until it is cancelled
 * or expires. It expires exactly ten minutes after its hold, unless it has been confirmed by then.
 *
 * <p>These rules apply to every method:
 *
 * <ul>
 *   <li>No seat is ever in two active reservations.
 *   <li>Several servers call their own instances at once, and share only the database and the time.
 *       The results are the same as if the calls had run one after the other, in some order. No
 *       call fails because of a concurrent call, so handle conflicts and deadlocks inside it.
 *   <li>A rejected request changes nothing. If several reasons apply, it may name any of them.
 *   <li>If a statement or a commit fails, the call either tries again and completes, or changes
 *       nothing and throws an exception other than {@link RequestRejectedException}.
 *   <li>A call closes every connection and statement that it opens.
 * </ul>
 *
 * <p>Step 4 adds one rule: the active reservations of one customer for one show have at most four
 * seats together.
 *
 * <p>{@link RequestRejectedException.Reason} defines the reasons for a rejection. Callers never
 * pass an empty set of seats, a name of more than 100 characters, or the id of an existing show to
 * {@link #addShow}.
 */
public interface SeatReservations {
  /** Step 1. Adds a show with a new id. Its seats have the numbers 1 to {@code seatCount}. */
  void addShow(long showId, int seatCount) throws SQLException;

  /**
   * Step 1. Creates an unconfirmed reservation of all {@code seats}, with revision 1.
   *
   * @return its id, which no other reservation has ever had
   * @throws RequestRejectedException with {@code NO_SUCH_SEAT}, {@code SEAT_TAKEN} or {@code
   *     LIMIT_EXCEEDED}
   */
  long hold(long showId, String customer, Set<Integer> seats)
      throws RequestRejectedException, SQLException;

  /** Step 1. Returns the reservation if it is active. */
  Optional<Reservation> find(long reservationId) throws SQLException;

  /** Step 1. Returns the seats that are in no active reservation; none for an unknown show. */
  Set<Integer> getFreeSeats(long showId) throws SQLException;

  /**
   * Step 2. Confirms a reservation, so that it never expires. Confirming it again has no effect.
   *
   * @throws RequestRejectedException with {@code NOT_ACTIVE}
   */
  void confirm(long reservationId) throws RequestRejectedException, SQLException;

  /**
   * Step 2. Ends a reservation, whether it is confirmed or not.
   *
   * @throws RequestRejectedException with {@code NOT_ACTIVE}
   */
  void cancel(long reservationId) throws RequestRejectedException, SQLException;

  /**
   * Step 3. Replaces the seats of a reservation, and adds 1 to its revision. It changes neither
   * whether the reservation is confirmed nor when it expires.
   *
   * @param expectedRevision the revision that the customer's form showed
   * @param seats may include seats that the reservation already has
   * @throws RequestRejectedException with any of the reasons
   */
  void amend(long reservationId, int expectedRevision, Set<Integer> seats)
      throws RequestRejectedException, SQLException;
}
