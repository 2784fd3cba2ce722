package lockstep.race.internal.serial;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lockstep.race.internal.db.SqlExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The committed rows at the end of an execution, and the results of the actors that succeeded.
 *
 * @param resultsByActor keyed by actor index
 */
public record FinalState(
    Map<TableDescription, List<Map<String, PlainValue>>> rowsByTable,
    Map<Integer, List<PlainValue>> resultsByActor) {
  static FinalState read(
      Connection owner, List<TableDescription> tables, Map<Integer, @Nullable Object> results)
      throws SQLException {
    Map<TableDescription, List<Map<String, PlainValue>>> rowsByTable = new LinkedHashMap<>();
    for (TableDescription table : tables) {
      rowsByTable.put(
          table,
          SqlExecutor.RUNNER.query(
              owner, "SELECT * FROM " + table.quotedName(), FinalState::readRows));
    }
    Map<Integer, List<PlainValue>> resultsByActor = new TreeMap<>();
    results.forEach((actor, result) -> resultsByActor.put(actor, PlainValue.ofResult(result)));
    return new FinalState(rowsByTable, resultsByActor);
  }

  private static List<Map<String, PlainValue>> readRows(ResultSet rows) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    List<Map<String, PlainValue>> all = new ArrayList<>();
    while (rows.next()) {
      Map<String, PlainValue> row = new LinkedHashMap<>();
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        row.put(
            TableDescription.toLowerCase(columns.getColumnLabel(column)),
            PlainValue.ofCell(rows, column));
      }
      all.add(row);
    }
    return all;
  }
}
