package course.notes;

import java.sql.SQLException;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

final class NoteGateway {
  static void append(QueryRunner sql, String text) throws SQLException {
    String body = sql.query("SELECT body FROM note WHERE id = 201", new ScalarHandler<>());
    sql.update("UPDATE note SET body = ? WHERE id = 201", body + text);
  }
}
