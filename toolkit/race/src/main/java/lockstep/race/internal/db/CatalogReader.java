package lockstep.race.internal.db;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lockstep.race.internal.db.SchemaCatalog.KeyType;
import lockstep.race.internal.db.SchemaCatalog.StorageModel;
import lockstep.race.internal.db.SchemaCatalog.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Reads the {@link SchemaCatalog} of a connection's current schema from JDBC metadata. */
public final class CatalogReader {
  private final DatabaseMetaData metadata;
  private final @Nullable String catalogName;
  private final @Nullable String schemaName;

  private CatalogReader(Connection owner) throws SQLException {
    metadata = owner.getMetaData();
    catalogName = owner.getCatalog();
    schemaName = owner.getSchema();
  }

  /**
   * Reads the catalog.
   *
   * @param customLogicQuery returns a row for each object that JDBC metadata does not describe
   * @param checkClauseQuery returns the SQL of all check constraints
   */
  public static SchemaCatalog read(
      Connection owner, StorageModel storageModel, String customLogicQuery, String checkClauseQuery)
      throws SQLException {
    CatalogReader reader = new CatalogReader(owner);
    boolean hasCustomLogic = !SqlExecutor.queryStrings(owner, customLogicQuery).isEmpty();
    Map<String, TableMetadata> tables = new HashMap<>();
    Set<String> viewNames = new HashSet<>();
    // A check constraint on H2 can contain a subquery or use a sequence.
    for (String clause : SqlExecutor.queryStrings(owner, checkClauseQuery)) {
      hasCustomLogic |=
          Pattern.compile("(?i)\\b(select|table|next value)\\b").matcher(clause).find();
    }
    try (ResultSet rows =
        reader.metadata.getTables(reader.catalogName, reader.schemaName, "%", null)) {
      while (rows.next()) {
        String name = rows.getString("TABLE_NAME");
        String type = String.valueOf(rows.getString("TABLE_TYPE"));
        if (type.equals("TABLE") || type.equals("BASE TABLE")) {
          // Two names that differ only in letter case cannot be told apart later.
          hasCustomLogic |= tables.put(toLowerCase(name), reader.readTable(name)) != null;
        } else if (!type.equals("INDEX") && !type.equals("SEQUENCE")) {
          viewNames.add(toLowerCase(name));
        }
      }
    }
    return new SchemaCatalog(storageModel, tables, viewNames, hasCustomLogic);
  }

  private TableMetadata readTable(String table) throws SQLException {
    Map<String, KeyType> columnTypes = new LinkedHashMap<>();
    List<String> expressions = new ArrayList<>();
    boolean hasIdentityColumn = false;
    boolean hasGeneratedColumn = false;
    try (ResultSet rows = metadata.getColumns(catalogName, schemaName, table, "%")) {
      while (rows.next()) {
        // The table name is a LIKE pattern, in which an underscore matches any character.
        if (rows.getString("TABLE_NAME").equals(table)) {
          columnTypes.put(
              toLowerCase(rows.getString("COLUMN_NAME")), toKeyType(rows.getInt("DATA_TYPE")));
          Optional.ofNullable(rows.getString("COLUMN_DEF")).ifPresent(expressions::add);
          hasIdentityColumn |= "YES".equals(rows.getString("IS_AUTOINCREMENT"));
          hasGeneratedColumn |= "YES".equals(rows.getString("IS_GENERATEDCOLUMN"));
        }
      }
    }
    Map<String, KeyType> primaryKey = new TreeMap<>();
    for (String column :
        readNames(metadata.getPrimaryKeys(catalogName, schemaName, table), "COLUMN_NAME")) {
      primaryKey.put(
          column,
          hasGeneratedColumn ? KeyType.OTHER : columnTypes.getOrDefault(column, KeyType.OTHER));
    }
    Set<String> uniqueColumns = readUniqueColumns(table, primaryKey.keySet(), columnTypes.keySet());
    return new TableMetadata(
        toLowerCase(table),
        List.copyOf(columnTypes.keySet()),
        primaryKey,
        hasGeneratedColumn && !uniqueColumns.isEmpty() ? columnTypes.keySet() : uniqueColumns,
        readNames(metadata.getImportedKeys(catalogName, schemaName, table), "PKTABLE_NAME"),
        hasIdentityColumn,
        expressions);
  }

  private Set<String> readUniqueColumns(
      String table, Set<String> primaryKey, Set<String> allColumns) throws SQLException {
    Map<String, Set<String>> indexes = new HashMap<>();
    try (ResultSet rows = metadata.getIndexInfo(catalogName, schemaName, table, true, true)) {
      while (rows.next()) {
        String column = toLowerCase(String.valueOf(rows.getString("COLUMN_NAME")));
        // A partial index or an index on an expression can depend on any column.
        if (rows.getString("FILTER_CONDITION") != null || !allColumns.contains(column)) {
          return allColumns;
        }
        indexes
            .computeIfAbsent(rows.getString("INDEX_NAME"), unused -> new HashSet<>())
            .add(column);
      }
    }
    return indexes.values().stream()
        .filter(columns -> !columns.equals(primaryKey))
        .flatMap(Set::stream)
        .collect(Collectors.toSet());
  }

  private static Set<String> readNames(ResultSet rows, String column) throws SQLException {
    try (rows) {
      Set<String> names = new HashSet<>();
      while (rows.next()) {
        names.add(toLowerCase(rows.getString(column)));
      }
      return names;
    }
  }

  private static KeyType toKeyType(int jdbcType) {
    return switch (jdbcType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> KeyType.INTEGER;
      case Types.VARCHAR -> KeyType.TEXT;
      default -> KeyType.OTHER;
    };
  }

  private static String toLowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
