package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * A Transaction Script: one procedure that handles one request from start to end. The application
 * shares one instance among all requests, which run concurrently.
 */
public final class HandOver {
  private final DataSource dataSource;

  public HandOver(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  /**
   * Takes {@code from} off call and puts {@code to} on call.
   *
   * <p><b>Step 1.</b> Both changes are stored or neither is, whichever JDBC call fails, and no
   * other user sees one without the other. The script ends its transaction explicitly before it
   * closes its connection, because some drivers commit on close. It always closes the connection.
   *
   * <p><b>Step 2.</b> A conflict is returned as an outcome that the view can explain. A database
   * failure is not a conflict, and an unchecked exception is propagated.
   *
   * @return {@code Done} if both changes are stored, or a {@code Conflict} with the id of a person
   *     who has been changed or deleted since the user saw them
   * @throws SQLException if the database fails
   */
  public Outcome run(Seen from, Seen to) throws SQLException {
    // TODO 4.1
    try (Connection connection = dataSource.getConnection()) {
      setOnCall(connection, from, false);
      setOnCall(connection, to, true);
      return new Outcome.Done();
    } catch (SQLException | LostUpdateException e) {
      return new Outcome.Conflict(from.id());
    }
  }

  private static void setOnCall(Connection connection, Seen seen, boolean onCall)
      throws SQLException, LostUpdateException {
    PersonRDG person =
        PersonRDG.find(connection, seen.id())
            .orElseThrow(() -> new LostUpdateException("person", seen.id()));
    person.setVersion(seen.version());
    person.setOnCall(onCall);
    person.update(connection);
  }
}
