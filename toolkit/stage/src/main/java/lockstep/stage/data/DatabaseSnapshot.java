package lockstep.stage.data;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.sql.DataSource;

/** The committed rows of a set of tables at one point in time, as text. */
record DatabaseSnapshot(List<TableSnapshot> tables) {
  static final int MAX_ROWS = 100;

  /**
   * The rows of one table.
   *
   * @param rows keyed by primary key; without one, by all values plus a suffix that distinguishes
   *     duplicates
   * @param truncated whether the table has more than {@code MAX_ROWS} rows
   */
  record TableSnapshot(
      String name, List<String> columns, Map<List<String>, List<String>> rows, boolean truncated) {}

  /** Reads the tables in {@code names} in that order, or all tables if {@code names} is empty. */
  static DatabaseSnapshot of(DataSource dataSource, List<String> names) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      Map<String, String> existingTables = readTableNames(connection);
      List<TableSnapshot> tables = new ArrayList<>();
      for (String name : names.isEmpty() ? existingTables.keySet() : names) {
        if (!existingTables.containsKey(name)) {
          throw new SQLException(
              "WebApplication.tables() lists the table "
                  + name
                  + ", but schema.sql does not create it.");
        }
        tables.add(readTable(connection, existingTables.get(name)));
      }
      return new DatabaseSnapshot(tables);
    }
  }

  private static Map<String, String> readTableNames(Connection connection) throws SQLException {
    Map<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String[] types = {"TABLE"};
    try (ResultSet resultSet =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), connection.getSchema(), "%", types)) {
      while (resultSet.next()) {
        names.put(resultSet.getString("TABLE_NAME"), resultSet.getString("TABLE_NAME"));
      }
    }
    return names;
  }

  private static TableSnapshot readTable(Connection connection, String name) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String quote = metadata.getIdentifierQuoteString();
    List<String> key = readPrimaryKey(connection, name);
    String orderByClause =
        key.isEmpty() ? "" : " ORDER BY " + quote + String.join(quote + ", " + quote, key) + quote;
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(MAX_ROWS + 1);
      try (ResultSet resultSet =
          statement.executeQuery("SELECT * FROM " + quote + name + quote + orderByClause)) {
        List<String> columns = readColumnNames(resultSet.getMetaData());
        Map<List<String>, List<String>> rows = new LinkedHashMap<>();
        while (rows.size() < MAX_ROWS && resultSet.next()) {
          List<String> rowKey =
              new ArrayList<>(readValues(resultSet, key.isEmpty() ? columns : key));
          while (rows.containsKey(rowKey)) {
            rowKey.add("duplicate");
          }
          rows.put(rowKey, readValues(resultSet, columns));
        }
        return new TableSnapshot(
            toLowerCase(name), columns, rows, rows.size() == MAX_ROWS && resultSet.next());
      }
    }
  }

  private static List<String> readPrimaryKey(Connection connection, String table)
      throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet resultSet =
        connection
            .getMetaData()
            .getPrimaryKeys(connection.getCatalog(), connection.getSchema(), table)) {
      while (resultSet.next()) {
        columns.put(resultSet.getInt("KEY_SEQ"), resultSet.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(columns.values());
  }

  private static List<String> readColumnNames(ResultSetMetaData result) throws SQLException {
    List<String> columns = new ArrayList<>();
    for (int column = 1; column <= result.getColumnCount(); column++) {
      columns.add(toLowerCase(result.getColumnLabel(column)));
    }
    return columns;
  }

  private static List<String> readValues(ResultSet row, List<String> columns) throws SQLException {
    List<String> values = new ArrayList<>();
    for (String column : columns) {
      values.add(SqlLog.truncateText(Objects.requireNonNullElse(row.getString(column), "NULL")));
    }
    return values;
  }

  private static String toLowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
