package course.unitofwork;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import lockstep.race.db.Database;

/** The committed rows, read on a separate connection, for comparison with {@link SampleRows}. */
record DatabaseSnapshot(List<DomainObject> rows) {
  static DatabaseSnapshot of(Database db) throws SQLException {
    List<DomainObject> rows = new ArrayList<>();
    for (Map<String, Object> row : db.rows("SELECT * FROM person")) {
      rows.add(
          new Person(
              getLong(row, "id"),
              getLong(row, "version"),
              String.valueOf(row.get("name")),
              Objects.equals(row.get("on_call"), true)));
    }
    for (Map<String, Object> row : db.rows("SELECT * FROM address")) {
      rows.add(
          new Address(
              getLong(row, "id"),
              getLong(row, "version"),
              getLong(row, "person_id"),
              String.valueOf(row.get("label")),
              String.valueOf(row.get("street"))));
    }
    return new DatabaseSnapshot(rows);
  }

  /** Returns the line of {@link #getChanges} for a row that has the values of {@code object}. */
  static String describeWrite(DomainObject object) {
    return object + " is now " + describeValues(object);
  }

  /** Returns the line of {@link #getChanges} for the deleted row of {@code object}. */
  static String describeDeletion(DomainObject object) {
    return object + " is deleted";
  }

  /** Returns one line for each row whose values differ from {@link SampleRows}. */
  List<String> getChanges() {
    return findDifferences(DatabaseSnapshot::describeValues);
  }

  /** Returns the version of the row of {@code object}, or 0 if there is no such row. */
  long getVersion(DomainObject object) {
    return rows.stream()
        .filter(row -> row.table().equals(object.table()) && row.getId() == object.getId())
        .mapToLong(DomainObject::getVersion)
        .sum();
  }

  /** Asserts that {@link #getChanges} has exactly the {@code expected} lines, in any order. */
  void assertChanges(String situation, String... expected) {
    assertThat(getChanges())
        .withFailMessage(
            "%s%nExpected: %s%nStored: %s",
            situation, joinLines(List.of(expected)), joinLines(getChanges()))
        .containsExactlyInAnyOrder(expected);
  }

  /** Asserts that no value and no version has changed. */
  void assertUnchanged(String situation) {
    List<String> differences =
        getChanges().isEmpty()
            ? findDifferences(row -> "at version " + row.getVersion())
            : getChanges();
    assertThat(differences)
        .withFailMessage("%s Nothing should be stored, but %s.", situation, joinLines(differences))
        .isEmpty();
  }

  private List<String> findDifferences(Function<DomainObject, String> describe) {
    Map<String, String> before = describeByName(SampleRows.createAll(), describe);
    Map<String, String> after = describeByName(rows, describe);
    TreeSet<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    return names.stream()
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .map(
            name -> name + (after.containsKey(name) ? " is now " + after.get(name) : " is deleted"))
        .toList();
  }

  private static Map<String, String> describeByName(
      List<DomainObject> objects, Function<DomainObject, String> describe) {
    return objects.stream().collect(Collectors.toMap(Object::toString, describe));
  }

  private static String describeValues(DomainObject object) {
    return switch (object) {
      case Person person ->
          "%s (%s call)".formatted(person.getName(), person.isOnCall() ? "on" : "off");
      case Address address ->
          "%s (%s of person %d)"
              .formatted(address.getStreet(), address.getLabel(), address.getPersonId());
    };
  }

  private static String joinLines(List<String> lines) {
    return lines.isEmpty() ? "no change" : String.join("; ", lines);
  }

  private static long getLong(Map<String, Object> row, String column) {
    return ((Number) Objects.requireNonNull(row.get(column))).longValue();
  }
}
