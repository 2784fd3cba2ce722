package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import course.identity.PersonTable.PersonRow;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;

@Exercise
class PersonRDGHiddenTest {
  @Check(step = 1, name = "any BIGINT can be an id")
  void supportsIdsBeyondIntRange(Database db) throws SQLException {
    PersonRow mother = new PersonRow(907, "Mary", "Wollstonecraft", "Study");
    PersonRow daughter = new PersonRow(907 + (1L << 32), "Mary", "Godwin", "Study");
    PersonTable.insertRows(db, mother, daughter);

    PersonRDG mary = PersonRDG.findAll(db.dataSource()).getLast();
    mary.setLastName("Shelley");
    mary.update();

    PersonTable.assertRows(
        db, "Mary Godwin became Mary Shelley.", mother, daughter.withName("Mary", "Shelley"));
    assertThat(mary.id())
        .withFailMessage("Her row has the id %d, but id() is %d.", daughter.id(), mary.id())
        .isEqualTo(daughter.id());

    mary.delete();

    PersonTable.assertRows(db, "Mary Shelley was deleted.", mother);
  }

  @Check(step = 1, name = "names are stored exactly as they are")
  void storesNamesWithoutNormalizing(Database db) throws SQLException {
    PersonRow row = new PersonRow(907, "Mary", "Godwin", "Study");
    PersonTable.insertRows(db, row);
    PersonRDG mary = PersonRDG.findAll(db.dataSource()).getFirst();

    for (String name : List.of(" mARY ?\\%_; ", "")) {
      mary.setFirstName(name);
      mary.setLastName(name + name);
      mary.update();

      PersonTable.assertRows(db, "A person was renamed.", row.withName(name, name + name));
    }
  }

  @Check(step = 1, name = "findAll is ordered by id, although the table is not")
  void findAllSortsById() throws SQLException {
    // Without a primary key, H2 returns rows in the order of insertion, as PostgreSQL does.
    Schema unorderedTable =
        new Schema(
            "CREATE TABLE person (id BIGINT, first_name VARCHAR(40), last_name VARCHAR(40), room VARCHAR(40))");
    try (Database db = Database.create(unorderedTable)) {
      PersonTable.insertRows(
          db,
          new PersonRow(1000, "Ann", "Bell", "Attic"),
          new PersonRow(200, "Zoe", "Young", "Lab"));

      List<Long> ids = PersonRDG.findAll(db.dataSource()).stream().map(PersonRDG::id).toList();

      assertThat(ids)
          .withFailMessage("findAll returned the ids in the order %s.", ids)
          .containsExactly(200L, 1000L);
    }
  }

  @Check(step = 2, name = "the finders work in a large directory with large ids")
  void findsAmongManyRows(Database db) throws SQLException {
    long firstId = 5_000_000_000L;
    PersonTable.insertCopies(db, new PersonRow(firstId, "Pat", "Doe", "Hall"), 1100);

    int matchCount = PersonRDG.findByFirstName(db.dataSource(), "Pat").size();

    assertThat(matchCount)
        .withFailMessage("1100 people are called Pat, and a search found %d.", matchCount)
        .isEqualTo(1100);
    int rowCount = PersonRDG.findAll(db.dataSource()).size();
    assertThat(rowCount)
        .withFailMessage("The table has 1100 people, and findAll returned %d.", rowCount)
        .isEqualTo(1100);
    assertThat(PersonRDG.find(db.dataSource(), firstId + 1099).map(PersonRDG::id))
        .withFailMessage("The link to person %d opens somebody else, or nobody.", firstId + 1099)
        .contains(firstId + 1099);
  }

  @Check(step = 2, name = "a failure while reading rows is an exception, not a shorter result")
  void findersReportFailureOfEachCall(Race race) throws Exception {
    FailureAssertions.injectFailures(race);
    race.setUp(db -> PersonTable.insertCopies(db, new PersonRow(907, "Pat", "Doe", "Hall"), 2));
    Actor<List<Long>> alice =
        race.actor(
            "Alice",
            () ->
                List.of(
                    PersonRDG.find(race.dataSource(), 907).stream().count(),
                    (long) PersonRDG.findByFirstName(race.dataSource(), "Pat").size(),
                    (long) PersonRDG.findAll(race.dataSource()).size()));

    FailureAssertions.checkResultUnlessFailed(
        race,
        alice,
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "find, findByFirstName and findAll must return 1, 2 and 2 people, but returned %s.",
                    alice.result())
                .containsExactly(1L, 2L, 2L));
  }

  @Check(step = 1, name = "a setter stores nothing, and a failed update or delete can be repeated")
  void repeatsFailedWrites(Database db) throws SQLException {
    PersonRow row = new PersonRow(907, "Mary", "Godwin", "Study");
    PersonTable.insertRows(db, row);
    AtomicBoolean isDown = new AtomicBoolean();
    PersonRDG mary = PersonRDG.findAll(FailureAssertions.failWhile(isDown, db)).getFirst();

    mary.setFirstName("May");
    mary.setLastName("Shelley");
    PersonTable.assertRows(db, "The names were set, but update was not called.", row);

    isDown.set(true);
    FailureAssertions.assertReportsOutage("update", mary::update);
    FailureAssertions.assertReportsOutage("delete", mary::delete);
    isDown.set(false);

    mary.update();
    PersonTable.assertRows(
        db,
        "An update and a delete failed. Then update returned normally.",
        row.withName("May", "Shelley"));
    mary.delete();
    PersonTable.assertRows(db, "A delete failed, and the next one returned normally.");
  }

  @Check(step = 1, name = "an object writes to the database that it was loaded from")
  void keepsOwnDataSource(Database db) throws SQLException {
    PersonRow row = new PersonRow(907, "Mary", "Godwin", "Study");
    PersonTable.insertRows(db, row);
    AtomicBoolean isOtherDown = new AtomicBoolean();
    PersonRDG mary = PersonRDG.findAll(db.dataSource()).getFirst();
    PersonRDG.findAll(FailureAssertions.failWhile(isOtherDown, db));
    isOtherDown.set(true);

    assertThat(catchThrowable(mary::update))
        .withFailMessage(
            "update used the data source of a later findAll, and not that of its own object.")
        .isNull();
  }

  @Check(step = 2, name = "every finder returns the values and the id exactly as they are stored")
  void loadsValuesWithoutNormalizing(Database db) throws SQLException {
    PersonRow[] rows = {
      new PersonRow(-7, " mARY ?\\%_; ", " d'Arcy ", " Study "),
      new PersonRow(0, "", "", ""),
      new PersonRow(
          (1L << 53) + 1, "\u00c9lo\u00efse \u6559".repeat(5), "x".repeat(40), "y".repeat(40))
    };
    PersonTable.insertRows(db, rows);
    // MariaDB generates an id when 0 is inserted.
    db.execute("UPDATE person SET id = 0 WHERE first_name = ''");

    assertLoaded("findAll", PersonRDG.findAll(db.dataSource()), rows);
    for (PersonRow row : rows) {
      assertLoaded("find", PersonRDG.find(db.dataSource(), row.id()).stream().toList(), row);
      assertLoaded(
          "findByFirstName", PersonRDG.findByFirstName(db.dataSource(), row.firstName()), row);
    }
    for (PersonRDG person : PersonRDG.findAll(db.dataSource())) {
      person.update();
    }
    PersonTable.assertRows(db, "Each person was loaded and saved without a change.", rows);
    for (PersonRDG person : PersonRDG.findAll(db.dataSource())) {
      person.delete();
    }
    PersonTable.assertRows(db, "Each person was deleted.");
  }

  @Check(step = 2, name = "every kind of database error is an exception")
  void reportsEachError(Database db) throws SQLException {
    PersonRow row = new PersonRow(907, "Mary", "Godwin", "Study");
    PersonTable.insertRows(db, row);

    FailureAssertions.assertReportsEachError(db, "find", database -> PersonRDG.find(database, 907));
    FailureAssertions.assertReportsEachError(
        db, "findByFirstName", database -> PersonRDG.findByFirstName(database, "Mary"));
    FailureAssertions.assertReportsEachError(db, "findAll", PersonRDG::findAll);
    FailureAssertions.assertReportsEachError(
        db, "update", database -> PersonRDG.findAll(database).getFirst().update());
    FailureAssertions.assertReportsEachError(
        db,
        "delete",
        database -> {
          db.execute("DELETE FROM person");
          PersonTable.insertRows(db, row);
          PersonRDG.findAll(database).getFirst().delete();
        });
  }

  private static void assertLoaded(String finder, List<PersonRDG> people, PersonRow... expected) {
    RowAssertions.assertSameRows(
        finder + " did not return the stored values.",
        people.stream().map(PersonRDGTest::toPersonRow).toList(),
        List.of(expected));
  }
}
