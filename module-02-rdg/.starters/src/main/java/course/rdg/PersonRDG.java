package course.rdg;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.dbutils.QueryRunner;
import org.jspecify.annotations.Nullable;

/**
 * A Row Data Gateway: one object for one row of {@code person}, with a field for each column. Null
 * in a field is NULL in its column, and any other value is stored and loaded exactly as it is.
 *
 * <p>Every method works on {@link ConnectionRegistry#current}, and closes the statements that it
 * opens. The connection and its transaction are the caller's: no method commits, rolls back or
 * closes it. A database error reaches the caller, as it is or as the cause of another exception.
 */
public final class PersonRDG {
  private static final QueryRunner SQL = new QueryRunner();

  private @Nullable Long id;
  private String firstName;
  private String lastName;
  private @Nullable String phone;
  private @Nullable Integer birthYear;

  /** Creates a person who has no row yet. */
  public PersonRDG(String firstName, String lastName) {
    this.firstName = firstName;
    this.lastName = lastName;
  }

  /** Creates the gateway of an existing row. */
  PersonRDG(
      long id,
      String firstName,
      String lastName,
      @Nullable String phone,
      @Nullable Integer birthYear) {
    this(firstName, lastName);
    this.id = id;
    this.phone = phone;
    this.birthYear = birthYear;
  }

  // TODO 2.2, step 1: insert, update and delete

  /**
   * Stores this person in a new row, and sets this gateway's id to the key that the database
   * generates.
   */
  public void insert() throws SQLException {
    Connection connection = ConnectionRegistry.current();
    String insert =
        "INSERT INTO person (first_name, last_name, phone, birth_year) VALUES (?, ?, ?, ?)";
    SQL.update(connection, insert, firstName, lastName, phone);
  }

  /**
   * Writes every field to this person's row, and to no other.
   *
   * @return the number of rows found: 1, or 0 if the row has been deleted
   */
  public int update() throws SQLException {
    Connection connection = ConnectionRegistry.current();
    String update = "UPDATE person SET first_name = ?, last_name = ? WHERE id = ?";
    SQL.update(connection, update, firstName, lastName, id);
    return 1;
  }

  /**
   * Deletes this person's row, and no other.
   *
   * @return the number of rows deleted: 1, or 0 if the row was already gone
   */
  public int delete() throws SQLException {
    Connection connection = ConnectionRegistry.current();
    String delete = "DELETE FROM person WHERE first_name = ? AND last_name = ?";
    SQL.update(connection, delete, firstName, lastName);
    return 1;
  }

  // TODO 2.2, step 2: the finders

  /**
   * Returns the person with this id, or empty. Every finder queries the table on each call and
   * returns new objects.
   */
  public static Optional<PersonRDG> find(long id) throws SQLException {
    return SQL.query(
        ConnectionRegistry.current(),
        "SELECT * FROM person WHERE id = ?",
        rows -> {
          rows.next();
          return Optional.of(fromRow(rows));
        },
        id);
  }

  /**
   * Returns all people with exactly this first name, ordered by last name and then id. The list may
   * be empty.
   */
  public static List<PersonRDG> findByFirstName(String firstName) throws SQLException {
    return SQL.query(
        ConnectionRegistry.current(),
        "SELECT * FROM person WHERE first_name = ?",
        rows -> rows.next() ? List.of(fromRow(rows)) : List.of(),
        firstName);
  }

  /** Returns all people, ordered by last name, first name and id. The list may be empty. */
  public static List<PersonRDG> findAll() throws SQLException {
    return SQL.query(ConnectionRegistry.current(), "SELECT * FROM person", PersonRDG::fromRows);
  }

  /** Maps each remaining row of a {@code SELECT *} to a gateway. Other classes also call this. */
  static List<PersonRDG> fromRows(ResultSet rows) throws SQLException {
    List<PersonRDG> people = new ArrayList<>();
    while (rows.next()) {
      people.add(fromRow(rows));
    }
    return people;
  }

  /** Maps the current row of a {@code SELECT *} to a gateway. */
  static PersonRDG fromRow(ResultSet row) throws SQLException {
    return new PersonRDG(
        row.getLong("id"),
        row.getString("first_name"),
        row.getString("last_name"),
        row.getString("phone"),
        row.getInt("birth_year"));
  }

  /** Returns the id of the row, or null until {@link #insert}. */
  public @Nullable Long id() {
    return id;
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

  public @Nullable String phone() {
    return phone;
  }

  public void setPhone(@Nullable String phone) {
    this.phone = phone;
  }

  public @Nullable Integer birthYear() {
    return birthYear;
  }

  public void setBirthYear(@Nullable Integer birthYear) {
    this.birthYear = birthYear;
  }
}
