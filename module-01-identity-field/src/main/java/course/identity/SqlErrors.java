package course.identity;

import java.sql.SQLException;

/** Classifies database errors. */
public final class SqlErrors {
  private static final String UNIQUE_VIOLATION = "23505";

  // MariaDB has one SQLState for every constraint, and a vendor code for each kind.
  private static final String INTEGRITY_CONSTRAINT_VIOLATION = "23000";
  private static final int MARIADB_DUPLICATE_ENTRY = 1062;

  private SqlErrors() {}

  /**
   * Returns whether {@code error} is a violation of a primary key or a UNIQUE constraint. The class
   * of the exception does not show that: DbUtils rethrows every error as a plain SQLException, and
   * keeps only its SQLState and vendor code.
   */
  public static boolean isDuplicateKey(SQLException error) {
    String sqlState = error.getSQLState();
    return UNIQUE_VIOLATION.equals(sqlState)
        || (INTEGRITY_CONSTRAINT_VIOLATION.equals(sqlState)
            && error.getErrorCode() == MARIADB_DUPLICATE_ENTRY);
  }
}
