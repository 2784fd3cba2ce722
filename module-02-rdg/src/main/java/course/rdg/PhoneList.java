package course.rdg;

import java.sql.SQLException;
import java.util.List;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ColumnListHandler;

/** A report made of two queries. Each person's last name must be in exactly one list. */
public record PhoneList(List<String> withPhone, List<String> withoutPhone) {
  private static final QueryRunner SQL = new QueryRunner();

  /** Runs both queries on the request's connection. */
  public static PhoneList load() throws SQLException {
    return new PhoneList(
        queryLastNames("SELECT last_name FROM person WHERE phone IS NOT NULL ORDER BY last_name"),
        queryLastNames("SELECT last_name FROM person WHERE phone IS NULL ORDER BY last_name"));
  }

  private static List<String> queryLastNames(String query) throws SQLException {
    return SQL.query(ConnectionRegistry.current(), query, new ColumnListHandler<>());
  }
}
