package course.pessimistic.people;

import course.pessimistic.sql.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The SQL of the table {@code person}, on the caller's connection. It neither takes nor checks
 * locks.
 */
public final class PersonMapper {
  private static final QueryRunner SQL = new QueryRunner();

  private PersonMapper() {}

  public static Optional<Person> find(Connection connection, long id) throws SQLException {
    return SQL.query(
        connection, "SELECT * FROM person WHERE id = ?", Rows.first(PersonMapper::readPerson), id);
  }

  public static List<Person> all(Connection connection) throws SQLException {
    return SQL.query(
        connection, "SELECT * FROM person ORDER BY id", Rows.all(PersonMapper::readPerson));
  }

  public static void update(Connection connection, Person person) throws SQLException {
    SQL.update(
        connection,
        "UPDATE person SET first_name = ?, last_name = ? WHERE id = ?",
        person.firstName(),
        person.lastName(),
        person.id());
  }

  private static Person readPerson(ResultSet row) throws SQLException {
    return new Person(row.getLong("id"), row.getString("first_name"), row.getString("last_name"));
  }
}
