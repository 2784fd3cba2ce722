package lockstep.race.internal.serial;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import lockstep.race.internal.db.SqlExecutor;
import org.apache.commons.dbutils.handlers.MapListHandler;
import org.jspecify.annotations.Nullable;

/**
 * What the comparison of final rows must know about one table. Column names are lower case.
 *
 * @param generatedKey the primary key column if a counter or a UUID supplies its values, or null
 * @param parentsByColumn the table that each foreign key column references
 */
record TableDescription(
    String name,
    String quotedName,
    @Nullable String generatedKey,
    Map<String, String> parentsByColumn) {
  private static final Set<String> MIGRATION_TABLES =
      Set.of("flyway_schema_history", "databasechangelog", "databasechangeloglock");

  /** Describes the tables of the connection's temporary database. */
  static List<TableDescription> readAll(Connection owner) throws SQLException {
    DatabaseMetaData metadata = owner.getMetaData();
    // All schemas of an H2 database belong to the race, and only one on a server.
    boolean isH2 = metadata.getDatabaseProductName().equals("H2");
    List<Map<String, Object>> relations =
        readRows(
            metadata.getTables(owner.getCatalog(), isH2 ? null : owner.getSchema(), "%", null));
    boolean hasSequence =
        isH2
            ? !SqlExecutor.queryStrings(owner, "TABLE information_schema.sequences").isEmpty()
            : relations.stream().anyMatch(row -> "SEQUENCE".equals(row.get("TABLE_TYPE")));
    List<TableDescription> tables = new ArrayList<>();
    for (Map<String, Object> row : relations) {
      String schema = (String) row.get("TABLE_SCHEM");
      String name = String.valueOf(row.get("TABLE_NAME"));
      if (List.of("TABLE", "BASE TABLE").contains(String.valueOf(row.get("TABLE_TYPE")))
          && !"INFORMATION_SCHEMA".equals(schema)
          && !MIGRATION_TABLES.contains(toLowerCase(name))) {
        tables.add(read(owner, isH2 ? schema : null, name, hasSequence));
      }
    }
    return tables;
  }

  private static TableDescription read(
      Connection owner, @Nullable String qualifier, String name, boolean hasSequence)
      throws SQLException {
    DatabaseMetaData metadata = owner.getMetaData();
    String schema = qualifier == null ? owner.getSchema() : qualifier;
    Map<String, String> parents = new HashMap<>();
    for (Map<String, Object> key :
        readRows(metadata.getImportedKeys(owner.getCatalog(), schema, name))) {
      parents.put(toLowerCase(key.get("FKCOLUMN_NAME")), toLowerCase(key.get("PKTABLE_NAME")));
    }
    List<Map<String, Object>> primaryKey =
        readRows(metadata.getPrimaryKeys(owner.getCatalog(), schema, name));
    String generatedKey = null;
    if (primaryKey.size() == 1) {
      String column = String.valueOf(primaryKey.getFirst().get("COLUMN_NAME"));
      for (Map<String, Object> details :
          readRows(metadata.getColumns(owner.getCatalog(), schema, name, column))) {
        boolean isGenerated =
            "YES".equals(details.get("IS_AUTOINCREMENT"))
                || toLowerCase(details.get("TYPE_NAME")).equals("uuid")
                || (hasSequence && toLowerCase(column).matches("(.*_)?id"));
        if (isGenerated
            && name.equals(details.get("TABLE_NAME"))
            && !parents.containsKey(toLowerCase(column))) {
          generatedKey = toLowerCase(column);
        }
      }
    }
    String quote = metadata.getIdentifierQuoteString();
    String prefix = qualifier == null ? "" : quote + qualifier + quote + ".";
    String label = qualifier == null || qualifier.equals("PUBLIC") ? name : qualifier + "." + name;
    return new TableDescription(
        toLowerCase(label), prefix + quote + name + quote, generatedKey, parents);
  }

  static String toLowerCase(@Nullable Object name) {
    return String.valueOf(name).toLowerCase(Locale.ROOT);
  }

  private static List<Map<String, Object>> readRows(ResultSet rows) throws SQLException {
    try (rows) {
      return new MapListHandler().handle(rows);
    }
  }
}
