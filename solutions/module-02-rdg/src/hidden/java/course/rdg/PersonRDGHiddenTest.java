package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class PersonRDGHiddenTest {
  private static final PersonRow HERO = new PersonRow(731, "Hero", " of Alexandria ", "", 0);

  @Check(step = 1, name = "a zero, an empty string and spaces are stored as they are")
  void storesValuesWithoutNormalizing(Database db) throws SQLException {
    PersonRow.insertRows(db, PersonRow.GRACE.withId(HERO.id()));

    PersonRDGTest.updatePerson(db, HERO.toGateway());
    long id = PersonRDGTest.insertPerson(db, HERO);

    PersonRDGTest.assertTable(db, "Two Heros were saved", HERO, HERO.withId(id));
  }

  @Check(step = 2, name = "a zero and an empty string are not loaded as null")
  void loadsZeroAndEmptyStringAsNonNull(Database db) throws SQLException {
    PersonRow.insertRows(db, HERO);

    PersonRDGTest.assertEveryFinderLoads(db, HERO);
  }

  @Check(
      step = 1,
      name = "a write finds its row by the id alone, whatever the row contains by then")
  void writesIgnoreConcurrentChanges(Database db) throws SQLException {
    PersonRow row = new PersonRow(731, " d'Arcy ?", "%_\\", " 555'01 ", -44);
    PersonRow.insertRows(db, PersonRow.GRACE.withId(row.id()));
    PersonRDG person = row.toGateway();

    PersonRDGTest.assertCount("A person was saved", PersonRDGTest.updatePerson(db, person), 1);
    PersonRDGTest.assertCount(
        "A person was saved unchanged", PersonRDGTest.updatePerson(db, person), 1);
    db.execute("UPDATE person SET first_name = 'A', last_name = 'B', phone = NULL, birth_year = 1");
    PersonRDGTest.updatePerson(db, person);
    PersonRDGTest.assertTable(db, "A person was saved again after another user's edit", row);

    PersonRow.EDNA.copyTo(person);
    PersonRDGTest.assertCount(
        "An edited person was deleted", PersonRDGTest.deletePerson(db, person), 1);
    PersonRDGTest.assertCount(
        "A person was deleted again", PersonRDGTest.deletePerson(db, person), 0);
  }

  @Check(step = 1, name = "a gateway can be inserted again after its row is deleted")
  void insertAlwaysCreatesNewRow(Database db) throws SQLException {
    PersonRow row = new PersonRow(731, " d'Arcy ?", "Thompson", null, -44);
    PersonRDG person = row.toGateway();
    db.setNextId("person", 5000);

    RequestScope.runOrFail(
        "A user restored a deleted person",
        db,
        () -> {
          person.insert();
          return person;
        });

    PersonRDGTest.assertTable(
        db, "A deleted person was inserted with the next id, 5000", row.withId(5000));
    PersonRDGTest.assertFound(
        "After insert, the gateway", List.of(PersonRow.of(person)), row.withId(5000));
  }

  @Check(step = 2, name = "a gateway from one request can be saved in a later one")
  void gatewayOutlivesItsRequest(Database db) throws SQLException {
    PersonRow.insertRows(db, HERO);

    for (PersonRDG person : RequestScope.run(db, () -> PersonRDGTest.callEveryFinder(HERO))) {
      db.execute("UPDATE person SET phone = '555-0100'");
      PersonRDGTest.updatePerson(db, person);

      PersonRDGTest.assertTable(db, "A person who was loaded earlier was saved", HERO);
    }
  }

  @Check(step = 2, name = "the list finders return every row of a large directory")
  void returnsManyRows(Database db) throws SQLException {
    PersonRow.insertCopies(db, "Pat", "Doe", 1100);

    List<Integer> sizes =
        List.of(PersonRDGTest.findAll(db).size(), PersonRDGTest.findByFirstName(db, "Pat").size());

    assertThat(sizes)
        .withFailMessage(
            "There are 1100 people called Pat, but findAll and findByFirstName returned %s.", sizes)
        .containsOnly(1100);
  }

  @Check(step = 2, name = "fromRow maps the current row, and fromRows the remaining ones")
  void mapsFromCursorPosition(Database db) throws SQLException {
    PersonRow.insertRows(db, PersonRow.EDNA, PersonRow.GRACE, HERO);

    List<PersonRDG> people =
        new QueryRunner(db.dataSource())
            .query(
                "SELECT * FROM person ORDER BY id",
                rows -> {
                  rows.next();
                  List<PersonRDG> mapped = new ArrayList<>(List.of(PersonRDG.fromRow(rows)));
                  mapped.addAll(PersonRDG.fromRows(rows));
                  return mapped;
                });

    PersonRDGTest.assertFound(
        "fromRow followed by fromRows",
        PersonRow.of(people),
        PersonRow.EDNA,
        PersonRow.GRACE,
        HERO);
  }
}
