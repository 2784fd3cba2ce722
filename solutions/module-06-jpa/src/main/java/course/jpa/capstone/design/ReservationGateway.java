package course.jpa.capstone.design;

import course.jpa.capstone.Reservation;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/** The SQL of the design. It neither commits nor closes its connection. */
record ReservationGateway(Connection connection) {
  private static final QueryRunner SQL = new QueryRunner();
  private static final String SEAT_COUNT_QUERY = "SELECT seat_count FROM shows WHERE id = ?";

  // One statement reads a reservation and its seats, so it never sees half of an amendment.
  private static final String ACTIVE_QUERY =
      """
      SELECT id, show_id, customer, confirmed, revision, seat
      FROM reservations JOIN reserved_seats ON reservation_id = id
      WHERE (confirmed OR expires_at_millis > ?)
      """;

  void insertShow(long showId, int seatCount) throws SQLException {
    SQL.update(connection, "INSERT INTO shows (id, seat_count) VALUES (?, ?)", showId, seatCount);
  }

  /** Returns 0 for an unknown show. */
  int readSeatCount(long showId) throws SQLException {
    return querySeatCount(SEAT_COUNT_QUERY, showId);
  }

  int lockAndReadSeatCount(long showId) throws SQLException {
    return querySeatCount(SEAT_COUNT_QUERY + " FOR UPDATE", showId);
  }

  Optional<Reservation> findActive(long id, Instant now) throws SQLException {
    return queryActive("AND id = ?", id, now).stream().findFirst();
  }

  List<Reservation> findActiveByShow(long showId, Instant now) throws SQLException {
    return queryActive("AND show_id = ?", showId, now);
  }

  long insertReservation(long showId, String customer, Instant expiry) throws SQLException {
    String insert =
        """
        INSERT INTO reservations (show_id, customer, confirmed, revision, expires_at_millis)
        VALUES (?, ?, FALSE, 1, ?)
        """;
    ScalarHandler<Number> key = new ScalarHandler<>();
    return SQL.insert(connection, insert, key, showId, customer, expiry.toEpochMilli()).longValue();
  }

  void insertSeats(long reservationId, Set<Integer> seats) throws SQLException {
    Object[][] rows =
        seats.stream().map(seat -> new Object[] {reservationId, seat}).toArray(Object[][]::new);
    SQL.batch(connection, "INSERT INTO reserved_seats (reservation_id, seat) VALUES (?, ?)", rows);
  }

  void deleteSeats(long reservationId) throws SQLException {
    SQL.update(connection, "DELETE FROM reserved_seats WHERE reservation_id = ?", reservationId);
  }

  int confirm(long id) throws SQLException {
    return SQL.update(connection, "UPDATE reservations SET confirmed = TRUE WHERE id = ?", id);
  }

  int incrementRevision(long id) throws SQLException {
    return SQL.update(
        connection, "UPDATE reservations SET revision = revision + 1 WHERE id = ?", id);
  }

  int delete(long id) throws SQLException {
    return SQL.update(connection, "DELETE FROM reservations WHERE id = ?", id);
  }

  private int querySeatCount(String query, long showId) throws SQLException {
    return SQL.query(connection, query, rows -> rows.next() ? rows.getInt(1) : 0, showId);
  }

  private List<Reservation> queryActive(String condition, long id, Instant now)
      throws SQLException {
    return SQL.query(
        connection,
        ACTIVE_QUERY + condition,
        ReservationGateway::readReservations,
        now.toEpochMilli(),
        id);
  }

  /** Each row has one seat, and repeats the other columns of its reservation. */
  private static List<Reservation> readReservations(ResultSet rows) throws SQLException {
    Map<Long, Set<Integer>> seatsById = new HashMap<>();
    Map<Long, Reservation> reservationsById = new HashMap<>();
    while (rows.next()) {
      long id = rows.getLong("id");
      Set<Integer> seats = seatsById.computeIfAbsent(id, key -> new HashSet<>());
      seats.add(rows.getInt("seat"));
      reservationsById.put(
          id,
          new Reservation(
              id,
              rows.getLong("show_id"),
              rows.getString("customer"),
              seats,
              rows.getBoolean("confirmed"),
              rows.getInt("revision")));
    }
    return List.copyOf(reservationsById.values());
  }
}
