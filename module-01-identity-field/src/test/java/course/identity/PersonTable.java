package course.identity;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import lockstep.race.db.Database;

/**
 * The table {@code person}, accessed through a connection that the code under test does not use.
 */
final class PersonTable {
  record PersonRow(long id, String firstName, String lastName, String room) {
    String getFullName() {
      return firstName + " " + lastName;
    }

    PersonRow withName(String newFirstName, String newLastName) {
      return new PersonRow(id, newFirstName, newLastName, room);
    }

    @Override
    public String toString() {
      return id + " " + getFullName() + " (" + room + ")";
    }
  }

  private PersonTable() {}

  static void insertRows(Database db, PersonRow... people) throws SQLException {
    for (PersonRow person : people) {
      db.execute(
          "INSERT INTO person (id, first_name, last_name, room) VALUES (?, ?, ?, ?)",
          person.id(),
          person.firstName(),
          person.lastName(),
          person.room());
    }
  }

  /** Inserts {@code count} people who differ only in their ids, which start at {@code first}'s. */
  static void insertCopies(Database db, PersonRow first, int count) throws SQLException {
    insertRows(db, first);
    // Each statement doubles the number of copies, which is faster than one statement per row.
    for (int rowCount = 1; rowCount < count; rowCount *= 2) {
      db.execute(
          "INSERT INTO person SELECT id + %d, first_name, last_name, room FROM person WHERE id >= ? AND id < ?"
              .formatted(rowCount),
          first.id(),
          first.id() + Math.min(rowCount, count - rowCount));
    }
  }

  static List<PersonRow> readRows(Database db) throws SQLException {
    return db.rows("SELECT * FROM person ORDER BY id").stream()
        .map(PersonTable::toPersonRow)
        .toList();
  }

  /**
   * Fails with {@code message} and the differing rows unless the table holds exactly {@code
   * people}.
   */
  static void assertRows(Database db, String message, PersonRow... people) throws SQLException {
    RowAssertions.assertSameRows(message, readRows(db), List.of(people));
  }

  private static PersonRow toPersonRow(Map<String, Object> columns) {
    return new PersonRow(
        ((Number) columns.get("id")).longValue(),
        (String) columns.get("first_name"),
        (String) columns.get("last_name"),
        (String) columns.get("room"));
  }
}
