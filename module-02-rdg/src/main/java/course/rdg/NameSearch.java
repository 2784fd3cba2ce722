package course.rdg;

import java.sql.SQLException;
import java.util.List;
import org.apache.commons.dbutils.QueryRunner;

/** The finder behind the search box. */
public final class NameSearch {
  private static final QueryRunner SQL = new QueryRunner();

  private NameSearch() {}

  /**
   * Everyone whose last name starts with what the user typed, in either letter case, by last name
   * and then id. Each typed character stands for itself, whatever it may mean in SQL. The empty
   * string finds everyone.
   *
   * @throws SQLException if the database fails
   */
  public static List<PersonRDG> findByStartOfLastName(String typed) throws SQLException {
    // TODO 2.4
    String query =
        "SELECT * FROM person WHERE LOWER(last_name) LIKE LOWER('"
            + typed
            + "%') ORDER BY last_name, id";
    return SQL.query(ConnectionRegistry.current(), query, PersonRDG::fromRows);
  }
}
