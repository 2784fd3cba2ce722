package course.notes;

import java.sql.SQLException;
import org.apache.commons.dbutils.QueryRunner;

final class NoteGateway {
  static void append(QueryRunner sql, String text) throws SQLException {
    sql.update("UPDATE note SET body = CONCAT(body, ?) WHERE id = 201", text);
  }
}
