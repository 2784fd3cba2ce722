package course.identity;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * Reserves ids for addresses that are not stored yet. The form for a new address carries its id
 * from the start, so that pressing Save twice cannot store the address twice. No call leaves a
 * connection open.
 */
public final class AddressIds {
  private final DataSource database;

  public AddressIds(DataSource database) {
    this.database = database;
  }

  /**
   * Returns an id that no other caller has received or will receive, on any server. It is a new
   * value of the sequence {@code address_id}, which other programs also use.
   *
   * <p>This writes no row. The caller may store an address much later or never, so the stored ids
   * can have gaps.
   *
   * <p>It works on H2 and on PostgreSQL, which have different SQL for sequences.
   *
   * @throws SQLException if the database fails
   * @see Sequences
   */
  public long reserve() throws SQLException {
    // TODO 1.6
    try (Connection connection = database.getConnection();
        PreparedStatement select = connection.prepareStatement("SELECT COUNT(*) FROM address");
        ResultSet row = select.executeQuery()) {
      row.next();
      return row.getLong(1) + 1;
    }
  }
}
