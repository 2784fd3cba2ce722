package lockstep.checks.sampling;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lockstep.checks.sampling.RaceSample.TableState;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the committed state of an H2 database. */
record DatabaseReader(Database database) {
  private static final String TABLE_QUERY =
      """
      SELECT table_name FROM information_schema.tables
      WHERE table_schema = 'PUBLIC' AND table_type = 'BASE TABLE' ORDER BY table_name
      """;
  private static final String COLUMN_QUERY =
      """
      SELECT table_name, column_name, identity_base, column_default FROM information_schema.columns
      WHERE table_schema = 'PUBLIC' ORDER BY ordinal_position
      """;
  private static final String KEY_QUERY =
      """
      SELECT c.table_name, LOWER(c.constraint_type || ' ('
        || LISTAGG(k.column_name, ', ') WITHIN GROUP (ORDER BY k.ordinal_position) || ')') AS phrase
      FROM information_schema.table_constraints c
      JOIN information_schema.key_column_usage k ON k.constraint_name = c.constraint_name
      GROUP BY c.table_name, c.constraint_name, c.constraint_type ORDER BY phrase
      """;

  /** Returns a schema that recreates the tables, the rows and the sequences. */
  Schema readSchema() throws SQLException {
    return new Schema(
        queryStrings("SCRIPT NOPASSWORDS NOSETTINGS").stream()
            .filter(statement -> !statement.matches("(?s)(CREATE USER|GRANT) .*"))
            .collect(Collectors.joining("\n")));
  }

  List<TableState> readTables() throws SQLException {
    List<Map<String, Object>> columns = database.rows(COLUMN_QUERY);
    List<Map<String, Object>> keys = database.rows(KEY_QUERY);
    List<TableState> tables = new ArrayList<>();
    for (String table : queryStrings(TABLE_QUERY)) {
      List<String> names = new ArrayList<>();
      List<String> constraints = new ArrayList<>();
      selectRows(keys, table).forEach(key -> constraints.add(String.valueOf(key.get("phrase"))));
      for (Map<String, Object> column : selectRows(columns, table)) {
        String name = toLowerCase(column.get("column_name"));
        names.add(name);
        if (column.get("identity_base") != null) {
          constraints.add("the next generated " + name + " is " + column.get("identity_base"));
        }
        if (column.get("column_default") != null) {
          constraints.add("the default " + name + " is " + column.get("column_default"));
        }
      }
      tables.add(new TableState(toLowerCase(table), names, constraints, List.of()));
    }
    Map<String, List<List<String>>> rows = readRows(tables);
    return tables.stream()
        .map(
            table ->
                new TableState(
                    table.name(),
                    table.columns(),
                    table.constraints(),
                    Objects.requireNonNull(rows.get(table.name()))))
        .toList();
  }

  Map<String, String> readSequences() throws SQLException {
    Map<String, String> nextValues = new TreeMap<>();
    for (Map<String, Object> row : database.rows("SELECT * FROM information_schema.sequences")) {
      nextValues.put(toLowerCase(row.get("sequence_name")), String.valueOf(row.get("base_value")));
    }
    return nextValues;
  }

  Map<String, List<List<String>>> readRows(List<TableState> tables) throws SQLException {
    Map<String, List<List<String>>> rowsByTable = new TreeMap<>();
    for (TableState table : tables) {
      String sortKeys =
          IntStream.rangeClosed(1, table.columns().size())
              .mapToObj(String::valueOf)
              .collect(Collectors.joining(", "));
      rowsByTable.put(
          table.name(),
          database.rows("SELECT * FROM " + table.name() + " ORDER BY " + sortKeys).stream()
              .map(row -> row.values().stream().map(v -> Objects.toString(v, "NULL")).toList())
              .toList());
    }
    return rowsByTable;
  }

  private List<String> queryStrings(String query) throws SQLException {
    return database.column(String.class, query).stream().map(String::valueOf).toList();
  }

  private static List<Map<String, Object>> selectRows(
      List<Map<String, Object>> rows, String table) {
    return rows.stream().filter(row -> table.equals(row.get("table_name"))).toList();
  }

  private static String toLowerCase(@Nullable Object name) {
    return String.valueOf(name).toLowerCase(Locale.ROOT);
  }
}
