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
 * same first name, last name and room, and are still two people. A database failure is reported by
 * an {@link SQLException}. No call leaves a connection open.
 */
public final class PersonRDG {
  private final QueryRunner sql;
  private final String room;
  private String firstName;
  private String lastName;

  private PersonRDG(QueryRunner sql, ResultSet row) throws SQLException {
    this.sql = sql;
    this.room = row.getString("room");
    this.firstName = row.getString("first_name");
    this.lastName = row.getString("last_name");
  }

  /** Returns the row's {@code id}. It never changes, so it has no setter. */
  public long id() {
    // TODO 1.2, step 1
    return firstName.hashCode();
  }

  /** Stores the first and the last name in this person's row, and changes nothing else. */
  public void update() throws SQLException {
    // TODO 1.2, step 1
    sql.update("UPDATE person SET last_name = ? WHERE first_name = ?", lastName, firstName);
  }

  /** Deletes this person's row and no other. */
  public void delete() throws SQLException {
    // TODO 1.2, step 1
    sql.update("DELETE FROM person WHERE first_name = ?", firstName);
  }

  /** Returns the person with this id, or empty. The query fetches no other row. */
  public static Optional<PersonRDG> find(DataSource database, long id) throws SQLException {
    // TODO 1.2, step 2
    return findAll(database).stream().filter(person -> person.id() == id).findFirst();
  }

  /**
   * Returns all people with exactly this first name, in any order, or an empty list. The query
   * fetches no other row.
   */
  public static List<PersonRDG> findByFirstName(DataSource database, String firstName)
      throws SQLException {
    // TODO 1.2, step 2
    for (PersonRDG person : findAll(database)) {
      if (person.firstName.equals(firstName)) {
        return List.of(person);
      }
    }
    return List.of();
  }

  /** Returns all people, ordered by id. */
  public static List<PersonRDG> findAll(DataSource database) throws SQLException {
    return selectPeople(database, "SELECT * FROM person ORDER BY id");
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

  /** Runs a query with one parameter for each {@code ?}, and maps each row to an object. */
  private static List<PersonRDG> selectPeople(
      DataSource database, String query, Object... parameters) throws SQLException {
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
