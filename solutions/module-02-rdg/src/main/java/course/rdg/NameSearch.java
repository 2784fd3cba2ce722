package course.rdg;

import java.sql.SQLException;
import java.util.List;
import org.apache.commons.dbutils.QueryRunner;

/** The finder for the search form. */
public final class NameSearch {
  private static final QueryRunner SQL = new QueryRunner();

  private NameSearch() {}

  /**
   * Returns all people whose last name starts with {@code prefix}, ignoring case, ordered by last
   * name and then id. Each character of {@code prefix} is matched literally, even if it has a
   * special meaning in SQL. The empty string matches all people.
   *
   * @throws SQLException if the database fails
   */
  public static List<PersonRDG> findByStartOfLastName(String prefix) throws SQLException {
    String query =
        """
        SELECT * FROM person
        WHERE LOWER(last_name) LIKE LOWER(?) ESCAPE '!'
        ORDER BY last_name, id
        """;
    String pattern = escapeWildcards(prefix) + "%";
    return SQL.query(ConnectionRegistry.current(), query, PersonRDG::fromRows, pattern);
  }

  // Escape '!' first, or the '!' that the other two replacements add would be escaped too.
  private static String escapeWildcards(String text) {
    return text.replace("!", "!!").replace("%", "!%").replace("_", "!_");
  }
}
