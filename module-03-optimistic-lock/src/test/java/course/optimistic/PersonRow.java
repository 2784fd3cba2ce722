package course.optimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.race.db.Database;

/** A row of {@code person}, as the checks write it and read it back without any gateway. */
record PersonRow(long id, long version, Details details) {
  // Ada and Grace have the same version, so that a statement without the id matches both.
  static final PersonRow ADA = new PersonRow(201, 340, new Details("Ada", "Lovelace", "555-0101"));
  static final PersonRow GRACE =
      new PersonRow(202, 340, new Details("Grace", "Hopper", "555-0102"));
  static final PersonRow EDNA = new PersonRow(203, 912, new Details("Edna", "O'Brien", "555-0103"));
  static final PersonRow ALAN = new PersonRow(204, 157, new Details("Alan", "Turing", "555-0104"));
  static final PersonRow MARY = new PersonRow(205, 618, new Details("Mary", "Jackson", "555-0105"));

  /** Text that breaks concatenated SQL, unescaped HTML and unencoded form data, in every field. */
  static final Details SPECIAL_TEXT =
      new Details("D'Arcy & \"Zoë\"", "<O'Neil>; --", "+44 '7' 100%_?");

  private static final Instant INITIAL_CHANGE_TIME = Instant.parse("2026-01-05T12:00:00Z");

  static void insertRows(Database db, PersonRow... rows) throws SQLException {
    for (PersonRow row : rows) {
      db.execute(
          """
          INSERT INTO person (id, version, first_name, last_name, phone, changed_by, changed_at)
          VALUES (?, ?, ?, ?, ?, 'dave', ?)
          """,
          row.id,
          row.version,
          row.details.firstName(),
          row.details.lastName(),
          row.details.phone(),
          Timestamp.from(INITIAL_CHANGE_TIME));
    }
  }

  static List<PersonRow> readRows(Database db) throws SQLException {
    return db.rows("SELECT * FROM person ORDER BY id").stream().map(PersonRow::of).toList();
  }

  /** Returns the committed row with this id, or empty. */
  Optional<PersonRow> findStored(Database db) throws SQLException {
    return readRows(db).stream().filter(row -> row.id == id).findFirst();
  }

  /** Fails the check unless the table holds exactly this row. */
  void assertStored(Database db, String failureMessage) throws SQLException {
    Optional<PersonRow> stored = findStored(db);
    assertThat(stored)
        .withFailMessage(
            "%s\nExpected: %s\nStored:   %s",
            failureMessage, this, stored.map(PersonRow::toString).orElse("no row"))
        .contains(this);
  }

  /** Fails the check unless the row says that this user saved it last. */
  void assertLastChangedBy(TestUser user, Database db) throws SQLException {
    Stamp stored =
        new Stamp(
            db.value(String.class, "SELECT changed_by FROM person WHERE id = ?", id),
            db.value(Timestamp.class, "SELECT changed_at FROM person WHERE id = ?", id)
                .toInstant());
    assertThat(stored)
        .withFailMessage("The row was saved by %s, but its stamp is %s.", user.stamp(), stored)
        .isEqualTo(user.stamp());
  }

  /** Simulates another server that commits a change to this row. Returns the changed row. */
  PersonRow commitChange(Database db, Field field, String value) throws SQLException {
    PersonRow changed = withSavedValue(field, value);
    commitDelete(db);
    insertRows(db, changed);
    return changed;
  }

  void commitDelete(Database db) throws SQLException {
    db.execute("DELETE FROM person WHERE id = ?", id);
  }

  /** Returns the expected state of this row after one save of {@code value}. */
  PersonRow withSavedValue(Field field, String value) {
    return new PersonRow(id, version + 1, details.with(field, value));
  }

  /** Returns this row with the same id and details at {@code otherVersion}. */
  PersonRow withVersion(long otherVersion) {
    return new PersonRow(id, otherVersion, details);
  }

  /** Returns the gateway of a user who has read this row. */
  PersonRDG toGateway() {
    return new PersonRDG(id, version, details);
  }

  /** Returns the gateway of a user who has read this row and entered {@code value}. */
  PersonRDG toEditedGateway(Field field, String value) {
    return new PersonRDG(id, version, details.with(field, value));
  }

  static PersonRow of(PersonRDG copy) {
    return new PersonRow(copy.getId(), copy.getVersion(), copy.getDetails());
  }

  private static PersonRow of(Map<String, Object> row) {
    return new PersonRow(
        ((Number) row.get("id")).longValue(),
        ((Number) row.get("version")).longValue(),
        new Details(
            (String) row.get("first_name"),
            (String) row.get("last_name"),
            (String) row.get("phone")));
  }

  @Override
  public String toString() {
    return details + " at version " + version;
  }
}
