package course.identity;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * Room assignments. Each row of the table {@code person} names that person's {@code room}. Each
 * call closes the connections that it opens, even if it fails.
 */
public final class Rooms {
  private final DataSource database;

  public Rooms(DataSource database) {
    this.database = database;
  }

  /**
   * Moves everyone in one room to another. People in other rooms stay where they are.
   *
   * @param from the exact name of the room to empty, which can be any text
   * @param to the room that its people move to
   * @return the number of people who moved
   * @throws SQLException if the database fails
   */
  public int move(String from, String to) throws SQLException {
    String sql = "UPDATE person SET room = ? WHERE room = ?";
    try (Connection connection = database.getConnection();
        PreparedStatement update = connection.prepareStatement(sql)) {
      update.setString(1, to);
      update.setString(2, from);
      return update.executeUpdate();
    }
  }
}
