package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The part of module 03's Row Data Gateway that {@link HandOver} needs. It never commits or closes
 * a connection.
 */
public final class PersonRDG {
  private static final QueryRunner SQL = new QueryRunner();

  private final long id;
  private long version;
  private boolean onCall;

  private PersonRDG(long id, long version, boolean onCall) {
    this.id = id;
    this.version = version;
    this.onCall = onCall;
  }

  public static Optional<PersonRDG> find(Connection connection, long id) throws SQLException {
    return SQL.query(
        connection,
        "SELECT version, on_call FROM person WHERE id = ?",
        row ->
            row.next()
                ? Optional.of(new PersonRDG(id, row.getLong("version"), row.getBoolean("on_call")))
                : Optional.empty(),
        id);
  }

  public void setVersion(long version) {
    this.version = version;
  }

  public void setOnCall(boolean onCall) {
    this.onCall = onCall;
  }

  /**
   * Updates the row immediately, and increments this object's version.
   *
   * @throws LostUpdateException if the row does not exist or is not at this object's version
   */
  public void update(Connection connection) throws SQLException, LostUpdateException {
    String sql =
        "UPDATE person SET on_call = ?, version = version + 1 WHERE id = ? AND version = ?";
    if (SQL.update(connection, sql, onCall, id, version) == 0) {
      throw new LostUpdateException("person", id);
    }
    version++;
  }
}
