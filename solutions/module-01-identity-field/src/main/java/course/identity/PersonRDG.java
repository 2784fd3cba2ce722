package course.identity;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/**
 * One row of the table {@code person}, as an object: a Row Data Gateway. Two people can have the
 * same first name, last name and room, and are still two people.
 */
public final class PersonRDG {
  private final QueryRunner sql;
  private final long id;
  private final String room;
  private String firstName;
  private String lastName;

  private PersonRDG(QueryRunner sql, ResultSet row) throws SQLException {
    this.sql = sql;
    this.id = row.getLong("id");
    this.room = row.getString("room");
    this.firstName = row.getString("first_name");
    this.lastName = row.getString("last_name");
  }

  /** The row's {@code id}. It stays the same whatever else changes, so it has no setter. */
  public long id() {
    return id;
  }

  /** Stores the first and the last name in this person's row, and changes nothing else. */
  public void update() throws SQLException {
    sql.update(
        "UPDATE person SET first_name = ?, last_name = ? WHERE id = ?", firstName, lastName, id);
  }

  /** Deletes this person's row and no other. */
  public void delete() throws SQLException {
    sql.update("DELETE FROM person WHERE id = ?", id);
  }

  /** The person with this id, if there is one. It fetches nobody else's row. */
  public static Optional<PersonRDG> find(DataSource database, long id) throws SQLException {
    return select(database, "SELECT * FROM person WHERE id = ?", id).stream().findFirst();
  }

  /**
   * Everyone with exactly this first name, in any order. The list is empty if there is nobody. It
   * fetches nobody else's row.
   */
  public static List<PersonRDG> findByFirstName(DataSource database, String firstName)
      throws SQLException {
    return select(database, "SELECT * FROM person WHERE first_name = ?", firstName);
  }

  /** Everyone, in the order of their ids. */
  public static List<PersonRDG> findAll(DataSource database) throws SQLException {
    return select(database, "SELECT * FROM person ORDER BY id");
  }

  public String room() {
    return room;
  }

  public String firstName() {
    return firstName;
  }

  public void setFirstName(String firstName) {
    this.firstName = firstName;
  }

  public String lastName() {
    return lastName;
  }

  public void setLastName(String lastName) {
    this.lastName = lastName;
  }

  /** Runs a query with one parameter for each {@code ?}, and makes an object of each row. */
  private static List<PersonRDG> select(DataSource database, String query, Object... parameters)
      throws SQLException {
    QueryRunner sql = new QueryRunner(database);
    return sql.query(
        query,
        rows -> {
          List<PersonRDG> people = new ArrayList<>();
          while (rows.next()) {
            people.add(new PersonRDG(sql, rows));
          }
          return people;
        },
        parameters);
  }
}
