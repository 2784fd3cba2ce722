package course.jpa.capstone.design;

import course.jpa.capstone.SeatReservations;
import course.jpa.capstone.ServerResources;
import java.util.List;

/*
 * Design rationale
 *
 * TODO 6.10: when the checks pass, replace this paragraph with one page that follows the outline in
 * CAPSTONE.md.
 */

/**
 * The only class of your design that the checks call. {@link SeatReservations} states the
 * requirements. Put your other classes into this package or its subpackages.
 */
public final class SeatReservationsFactory {
  private SeatReservationsFactory() {}

  /**
   * Returns the SQL that creates your tables: CREATE TABLE, CREATE INDEX and CREATE SEQUENCE
   * statements, separated by semicolons. It may contain no query, function call or quoted name.
   */
  public static String getSchema() {
    // TODO 6.10: add the tables for reservations and their seats.
    return """
        CREATE TABLE shows (
          id BIGINT PRIMARY KEY,
          seat_count INT NOT NULL
        );
        """;
  }

  /** Returns your {@code @Entity} classes, or an empty list if you use only JDBC. */
  public static List<Class<?>> getEntityClasses() {
    return List.of();
  }

  /** Returns the service of one server. */
  public static SeatReservations create(ServerResources resources) {
    throw new UnsupportedOperationException(
        "TODO 6.10: write a class that implements SeatReservations, and return it here.");
  }
}
