package course.unitofwork;

import java.sql.SQLException;
import java.util.List;
import lockstep.race.db.Database;

/** The initial rows of every check. Each call creates a new object, as a mapper does. */
final class SampleRows {
  private SampleRows() {}

  static Person createAda() {
    return new Person(131, 205, "Ada Lovelace", true);
  }

  static Person createGrace() {
    return new Person(142, 217, "Grace Hopper", true);
  }

  static Person createAlan() {
    return new Person(153, 229, "Alan Turing", false);
  }

  static Person createEdna() {
    return new Person(164, 241, "Edna O'Brien", false);
  }

  /** This address has the same id as Ada, because ids are unique only within one table. */
  static Address createAdasHome() {
    return new Address(131, 305, 131, "Home", "12 Engine Row");
  }

  static Address createAdasWork() {
    return new Address(172, 317, 131, "Work", "1 Loom Yard");
  }

  static Address createGracesHome() {
    return new Address(183, 329, 142, "Home", "9 Moth Lane");
  }

  static List<DomainObject> createAll() {
    return List.of(
        createAda(),
        createGrace(),
        createAlan(),
        createEdna(),
        createAdasHome(),
        createAdasWork(),
        createGracesHome());
  }

  static Seen toSeen(Person person) {
    return new Seen(person.getId(), person.getVersion());
  }

  static Person withName(Person person, String name) {
    person.setName(name);
    return person;
  }

  static void insertRows(Database db) throws SQLException {
    for (DomainObject object : createAll()) {
      insertRows(db, object);
    }
  }

  static void insertRows(Database db, DomainObject object) throws SQLException {
    switch (object) {
      case Person person ->
          db.execute(
              "INSERT INTO person VALUES (?, ?, ?, ?)",
              person.getId(),
              person.getVersion(),
              person.getName(),
              person.isOnCall());
      case Address address ->
          db.execute(
              "INSERT INTO address VALUES (?, ?, ?, ?, ?)",
              address.getId(),
              address.getVersion(),
              address.getPersonId(),
              address.getLabel(),
              address.getStreet());
    }
  }
}
