package course.jpa;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lockstep.race.db.Database;

/** The committed rows of all tables, keyed by a row name such as "person 131". */
record RowSnapshot(Map<String, String> values, Map<String, Long> versions) {
  static RowSnapshot of(Database db) throws SQLException {
    RowSnapshot snapshot = new RowSnapshot(new TreeMap<>(), new TreeMap<>());
    snapshot.readTable(db, "office", "version", "'phone ', phone, ', ', desk_count, ' desks'");
    snapshot.readTable(
        db,
        "person",
        "version",
        "name, ', ', department, CASE WHEN on_call THEN ', on call' ELSE '' END");
    snapshot.readTable(db, "address", "version", "label, ' of person ', person_id, ', ', street");
    snapshot.readTable(db, "budget", "0", "purpose, ' ', balance");
    return snapshot;
  }

  /** Returns the version of a row, or -1 if it does not exist. */
  long getVersion(String table, long id) {
    return versions.getOrDefault(table + " " + id, -1L);
  }

  /**
   * Returns a line for each row whose values differ from {@code before}: "person 131 is now
   * VALUES", "person 131 is deleted" or "new person: VALUES".
   */
  List<String> describeChanges(RowSnapshot before) {
    List<String> lines = new ArrayList<>();
    before.values.forEach(
        (row, oldValues) -> {
          if (!oldValues.equals(values.get(row))) {
            lines.add(
                row + (values.containsKey(row) ? " is now " + values.get(row) : " is deleted"));
          }
        });
    values.forEach(
        (row, newValues) -> {
          if (!before.values.containsKey(row)) {
            lines.add("new " + row.substring(0, row.indexOf(' ')) + ": " + newValues);
          }
        });
    return lines;
  }

  /** Returns the names of the rows whose version is higher than in {@code before}. */
  List<String> findNewVersions(RowSnapshot before) {
    return versions.keySet().stream()
        .filter(row -> versions.get(row) > before.versions.getOrDefault(row, Long.MAX_VALUE))
        .toList();
  }

  private void readTable(Database db, String table, String version, String textParts)
      throws SQLException {
    String sql = "SELECT id, %s AS row_version, CONCAT(%s) AS row_text FROM %s";
    for (Map<String, Object> row : db.rows(sql.formatted(version, textParts, table))) {
      String name = table + " " + row.get("id");
      values.put(name, String.valueOf(row.get("row_text")));
      versions.put(name, ((Number) row.get("row_version")).longValue());
    }
  }
}
