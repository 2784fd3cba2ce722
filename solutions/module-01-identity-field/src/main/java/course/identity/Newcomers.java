package course.identity;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * Adds people to the directory. Several servers and threads use this class concurrently. No call
 * leaves a connection open.
 */
public final class Newcomers {
  private final DataSource database;

  public Newcomers(DataSource database) {
    this.database = database;
  }

  /**
   * Inserts a new person, even if another row has the same values. The id is one that no row has
   * ever had: the column {@code person.id} generates it, as it does for every other program that
   * adds people.
   *
   * @return the id of the new row
   * @throws SQLException if the database fails
   */
  public long add(String firstName, String lastName, String room) throws SQLException {
    String sql = "INSERT INTO person (first_name, last_name, room) VALUES (?, ?, ?)";
    try (Connection connection = database.getConnection();
        PreparedStatement insert = connection.prepareStatement(sql, new String[] {"id"})) {
      insert.setString(1, firstName);
      insert.setString(2, lastName);
      insert.setString(3, room);
      insert.executeUpdate();
      try (ResultSet key = insert.getGeneratedKeys()) {
        key.next();
        return key.getLong(1);
      }
    }
  }
}
