package course.identity;

import java.sql.Connection;
import java.sql.SQLException;

/** The SQL for sequences, which is the only SQL in this module that differs between databases. */
public final class Sequences {
  private Sequences() {}

  /**
   * Returns a query that advances a sequence. Its result has one row and one column: the new value.
   *
   * @param sequence a name from the schema, never user input: it is concatenated into the SQL
   */
  public static String nextValueQuery(Connection connection, String sequence) throws SQLException {
    return connection.getMetaData().getDatabaseProductName().equals("PostgreSQL")
        ? "SELECT nextval('" + sequence + "')"
        : "SELECT NEXT VALUE FOR " + sequence;
  }
}
