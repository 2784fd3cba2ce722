package course.unitofwork;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/** The Data Mapper for people. Every query creates new objects. Write through {@link Mappers}. */
final class PersonMapper {
  private PersonMapper() {}

  static Optional<Person> selectById(DataSource source, long id) throws SQLException {
    return select(source, "SELECT * FROM person WHERE id = ?", id).stream().findFirst();
  }

  static List<Person> selectAll(DataSource source) throws SQLException {
    return select(source, "SELECT * FROM person ORDER BY id");
  }

  static List<Person> selectOnCall(DataSource source) throws SQLException {
    return select(source, "SELECT * FROM person WHERE on_call ORDER BY id");
  }

  static void insert(Connection connection, Person person) throws SQLException {
    new QueryRunner()
        .update(
            connection,
            "INSERT INTO person (id, version, name, on_call) VALUES (?, ?, ?, ?)",
            person.getId(),
            person.getVersion(),
            person.getName(),
            person.isOnCall());
  }

  static int update(Connection connection, Person person) throws SQLException {
    String sql =
        """
        UPDATE person SET name = ?, on_call = ?, version = version + 1
        WHERE id = ? AND version = ?
        """;
    return new QueryRunner()
        .update(
            connection,
            sql,
            person.getName(),
            person.isOnCall(),
            person.getId(),
            person.getVersion());
  }

  private static List<Person> select(DataSource source, String sql, Object... parameters)
      throws SQLException {
    return new QueryRunner(source).query(sql, PersonMapper::readPeople, parameters);
  }

  private static List<Person> readPeople(ResultSet rows) throws SQLException {
    List<Person> people = new ArrayList<>();
    while (rows.next()) {
      people.add(
          new Person(
              rows.getLong("id"),
              rows.getLong("version"),
              rows.getString("name"),
              rows.getBoolean("on_call")));
    }
    return people;
  }
}
