package course.unitofwork;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/** Simulates another user. Each statement is committed immediately. */
record ConcurrentWriter(DataSource dataSource) {
  /** Increments the row's version without changing its values, so every loaded copy is stale. */
  void incrementVersion(DomainObject object) throws SQLException {
    executeUpdate(
        "UPDATE %s SET version = version + 1 WHERE id = ?".formatted(object.table()),
        object.getId());
  }

  void renamePerson(Person person, String name) throws SQLException {
    executeUpdate(
        "UPDATE person SET name = ?, version = version + 1 WHERE id = ?", name, person.getId());
  }

  void deleteRow(DomainObject object) throws SQLException {
    executeUpdate("DELETE FROM %s WHERE id = ?".formatted(object.table()), object.getId());
  }

  private void executeUpdate(String sql, Object... parameters) throws SQLException {
    new QueryRunner(dataSource).update(sql, parameters);
  }
}
