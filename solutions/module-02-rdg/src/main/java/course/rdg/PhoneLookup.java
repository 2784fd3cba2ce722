package course.rdg;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** Finds a person by phone number. It uses plain JDBC, to show what DbUtils otherwise does. */
public final class PhoneLookup {
  private static final String SELECT_BY_PHONE = "SELECT * FROM person WHERE phone = ? ORDER BY id";

  private PhoneLookup() {}

  /**
   * Returns the person with exactly this phone number, or empty. If several people have the number,
   * returns the one with the lowest id.
   *
   * <p>Whether it returns or throws, it has closed each statement that it opened, and the request's
   * connection is still open.
   *
   * @throws SQLException if a JDBC call fails: that exception, or one that has it as its cause.
   *     Only a failure to close may be ignored.
   */
  public static Optional<PersonRDG> findOwner(String phone) throws SQLException {
    Connection connection = ConnectionRegistry.current();
    try (PreparedStatement statement = connection.prepareStatement(SELECT_BY_PHONE)) {
      statement.setString(1, phone);
      try (ResultSet rows = statement.executeQuery()) {
        return rows.next() ? Optional.of(PersonRDG.fromRow(rows)) : Optional.empty();
      }
    }
  }
}
