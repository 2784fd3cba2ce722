package course.pessimistic.versions;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.dbutils.QueryRunner;

/** The SQL of the table {@code conflict_resolutions}, on the caller's connection. */
final class ResolutionRows {
  private static final QueryRunner SQL = new QueryRunner();

  private ResolutionRows() {}

  /** Returns the chosen owner for each conflict that the process has resolved. */
  static Map<EditConflict, String> findAll(Connection connection, long processId)
      throws SQLException {
    return SQL.query(
        connection,
        "SELECT * FROM conflict_resolutions WHERE process_id = ?",
        rows -> {
          Map<EditConflict, String> resolutions = new HashMap<>();
          while (rows.next()) {
            resolutions.put(
                new EditConflict(
                    rows.getLong("parcel_id"),
                    rows.getString("own_owner"),
                    rows.getString("other_owner")),
                rows.getString("chosen_owner"));
          }
          return resolutions;
        },
        processId);
  }

  static void replace(
      Connection connection, long processId, EditConflict conflict, String chosenOwner)
      throws SQLException {
    SQL.update(
        connection,
        """
        DELETE FROM conflict_resolutions
        WHERE process_id = ? AND parcel_id = ? AND own_owner = ? AND other_owner = ?
        """,
        processId,
        conflict.parcelId(),
        conflict.ownOwner(),
        conflict.otherOwner());
    SQL.update(
        connection,
        """
        INSERT INTO conflict_resolutions (process_id, parcel_id, own_owner, other_owner, chosen_owner)
        VALUES (?, ?, ?, ?, ?)
        """,
        processId,
        conflict.parcelId(),
        conflict.ownOwner(),
        conflict.otherOwner(),
        chosenOwner);
  }

  static void deleteAll(Connection connection, long processId) throws SQLException {
    SQL.update(connection, "DELETE FROM conflict_resolutions WHERE process_id = ?", processId);
  }
}
