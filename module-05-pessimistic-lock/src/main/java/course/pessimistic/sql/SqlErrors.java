package course.pessimistic.sql;

import java.sql.SQLException;

/** Classifies the errors of H2, PostgreSQL and MariaDB. */
public final class SqlErrors {
  private SqlErrors() {}

  /**
   * Returns whether {@code error} is a duplicate key. The other SQL states that start with "23",
   * such as a foreign key violation, recur on every retry.
   */
  public static boolean isDuplicateKey(SQLException error) {
    return switch (String.valueOf(error.getSQLState())) {
      case "23505" -> true;
      // MariaDB reports every constraint violation as 23000, and a duplicate key with code 1062.
      case "23000" -> error.getErrorCode() == 1062;
      default -> false;
    };
  }
}
