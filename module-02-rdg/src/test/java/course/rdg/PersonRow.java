package course.rdg;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import org.jspecify.annotations.Nullable;

/** A row of {@code person} as the checks write and read it, without the code under test. */
record PersonRow(
    long id,
    String firstName,
    String lastName,
    @Nullable String phone,
    @Nullable Integer birthYear) {

  static final PersonRow ADA = new PersonRow(3_000_000_407L, "Ada", "Lovelace", "555-0101", 1815);
  static final PersonRow GRACE = new PersonRow(312, "Grace", "Hopper", "555-0104", 1906);
  static final PersonRow EDNA = new PersonRow(258, "Edna", "O'Brien", "555-0102", 1930);

  private static final int MAX_DISPLAYED_ROWS = 6;

  static void insertRows(Database db, PersonRow... rows) throws SQLException {
    for (PersonRow row : rows) {
      db.execute(
          "INSERT INTO person VALUES (?, ?, ?, ?, ?)",
          row.id,
          row.firstName,
          row.lastName,
          row.phone,
          row.birthYear);
    }
  }

  /**
   * Creates a table without a primary key, from which H2 returns rows in the order of insertion, as
   * PostgreSQL does. With the key, H2 sorts by id even if the query does not.
   */
  static Database createUnorderedTable() throws SQLException {
    return Database.create(
        new Schema(
            """
        CREATE TABLE person (
          id BIGINT, first_name VARCHAR(40), last_name VARCHAR(40), phone VARCHAR(20), birth_year INT)
        """));
  }

  /** Inserts {@code count} people with one name and consecutive ids. */
  static void insertCopies(Database db, String firstName, String lastName, int count)
      throws SQLException {
    String rows =
        IntStream.range(0, count)
            .mapToObj(
                index ->
                    "(%d, '%s', '%s', NULL, NULL)".formatted(10_000 + index, firstName, lastName))
            .collect(joining(", "));
    db.execute("INSERT INTO person VALUES " + rows);
  }

  /** Returns the committed rows, ordered by id. */
  static List<PersonRow> readRows(Database db) throws SQLException {
    return db.rows("SELECT * FROM person ORDER BY id").stream().map(PersonRow::of).toList();
  }

  static List<PersonRow> of(List<PersonRDG> people) {
    assertThat(people == null)
        .withFailMessage("The finder returned null, and its caller expects a list.")
        .isFalse();
    return people.stream().map(PersonRow::of).toList();
  }

  static PersonRow of(PersonRDG person) {
    assertThat(person.id())
        .withFailMessage("The gateway has no id, so it cannot be edited.")
        .isNotNull();
    return new PersonRow(
        person.id(), person.firstName(), person.lastName(), person.phone(), person.birthYear());
  }

  private static PersonRow of(Map<String, Object> columns) {
    return new PersonRow(
        ((Number) columns.get("id")).longValue(),
        (String) columns.get("first_name"),
        (String) columns.get("last_name"),
        (String) columns.get("phone"),
        (Integer) columns.get("birth_year"));
  }

  /**
   * Fails with {@code message} and both lists, unless they have the same rows in the same order.
   */
  static void assertRowsEqual(String message, List<PersonRow> actual, PersonRow... expected) {
    assertThat(actual)
        .withFailMessage(
            "%s\n  expected  %s\n  but was   %s",
            message, formatRows(List.of(expected)), formatRows(actual))
        .containsExactly(expected);
  }

  private static String formatRows(List<PersonRow> rows) {
    String separator = "\n            ";
    String displayedRows =
        rows.stream()
            .limit(MAX_DISPLAYED_ROWS)
            .map(PersonRow::toString)
            .collect(joining(separator));
    int omittedCount = rows.size() - MAX_DISPLAYED_ROWS;
    return rows.isEmpty()
        ? "nobody"
        : displayedRows + (omittedCount > 0 ? separator + "and " + omittedCount + " more" : "");
  }

  PersonRow withId(long otherId) {
    return new PersonRow(otherId, firstName, lastName, phone, birthYear);
  }

  PersonRDG toGateway() {
    return new PersonRDG(id, firstName, lastName, phone, birthYear);
  }

  /** Returns a gateway with these values and no id. */
  PersonRDG toUnsavedGateway() {
    PersonRDG person = new PersonRDG("", "");
    copyTo(person);
    return person;
  }

  void copyTo(PersonRDG person) {
    person.setFirstName(firstName);
    person.setLastName(lastName);
    person.setPhone(phone);
    person.setBirthYear(birthYear);
  }

  @Override
  public String toString() {
    String phoneLiteral = phone == null ? "NULL" : "'" + phone + "'";
    return "(%d, %s, %s, %s, %s)"
        .formatted(id, firstName, lastName, phoneLiteral, Objects.toString(birthYear, "NULL"));
  }
}
