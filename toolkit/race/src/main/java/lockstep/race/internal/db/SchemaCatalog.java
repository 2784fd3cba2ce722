package lockstep.race.internal.db;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The parts of a schema that can make two statements depend on each other. Names are lower case.
 *
 * @param viewNames views and all other relations whose contents come from elsewhere
 * @param hasCustomLogic whether the schema has a trigger, a function, a rule or another object
 *     through which a statement can access tables that it does not name
 */
public record SchemaCatalog(
    StorageModel storageModel,
    Map<String, TableMetadata> tables,
    Set<String> viewNames,
    boolean hasCustomLogic) {

  /** How an engine stores and locks rows. */
  public enum StorageModel {
    /** H2: rows are ordered by an integer primary key, or else by the time of their insertion. */
    MV_STORE,
    /** PostgreSQL: every INSERT and UPDATE changes the physical order of rows. */
    HEAP,
    /** MariaDB: writes lock the gaps between index entries, and the rows that they read. */
    INNO_DB
  }

  /** How a primary key column compares values. */
  public enum KeyType {
    INTEGER,
    TEXT,
    OTHER
  }

  /**
   * One table.
   *
   * @param columns in the order that an INSERT without a column list uses
   * @param primaryKey the key's columns; empty if the table has none
   * @param uniqueColumns the columns whose update can change another unique index
   * @param parentTables the tables that its foreign keys reference
   * @param hasIdentityColumn whether an INSERT advances a counter of this table
   * @param expressions the SQL of its default values, generated columns and check constraints
   */
  public record TableMetadata(
      String name,
      List<String> columns,
      Map<String, KeyType> primaryKey,
      Set<String> uniqueColumns,
      Set<String> parentTables,
      boolean hasIdentityColumn,
      List<String> expressions) {}

  /** Returns the tables that have a foreign key to {@code table}. */
  public List<TableMetadata> findChildTables(TableMetadata table) {
    return tables.values().stream()
        .filter(child -> child.parentTables().contains(table.name()))
        .toList();
  }
}
