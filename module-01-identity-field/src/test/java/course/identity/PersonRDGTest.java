package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import course.identity.PersonTable.PersonRow;
import java.lang.reflect.Modifier;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import org.junit.jupiter.api.BeforeEach;

@Exercise
class PersonRDGTest {
  private static final PersonRow LOVELACE = new PersonRow(131, "Ada", "Lovelace", "Attic");
  private static final PersonRow YONATH = new PersonRow(142, "Ada", "Yonath", "Lab");
  private static final PersonRow FATHER = new PersonRow(153, "Alexandre", "Dumas", "Library");
  private static final PersonRow SON = new PersonRow(164, "Alexandre", "Dumas", "Library");
  private static final PersonRow OBRIEN = new PersonRow(175, "D'Arcy", "O'Brien", "Studio");

  @BeforeEach
  void insertPeopleWithDuplicateNames(Database db) throws SQLException {
    PersonTable.insertRows(db, LOVELACE, YONATH, FATHER, SON, OBRIEN);
  }

  @Check(step = 1, name = "an update changes one person, not another with the same first name")
  void updatesOneRow(Database db) throws SQLException {
    PersonRDG ada = loadGateway(db, LOVELACE);
    ada.setLastName("King");
    ada.update();

    PersonTable.assertRows(
        db,
        "Ada Lovelace changed her last name to King. Ada Yonath's must not change.",
        LOVELACE.withName("Ada", "King"),
        YONATH,
        FATHER,
        SON,
        OBRIEN);
  }

  @Check(step = 1, name = "each name can have an apostrophe")
  void storesNamesWithApostrophes(Database db) throws Exception {
    PersonRDG ada = loadGateway(db, YONATH);
    ada.setFirstName("Ya'el");
    ada.setLastName("O'Neill");

    SqlErrorExplainer.runOrExplain("Saving the name Ya'el O'Neill", ada::update);
  }

  @Check(step = 1, name = "a person can change both names, and change them again")
  void updatesBothNamesRepeatedly(Database db) throws SQLException {
    PersonRDG ada = loadGateway(db, LOVELACE);
    ada.setFirstName("Augusta");
    ada.update();
    ada.setLastName("O'Byron");
    ada.update();

    PersonTable.assertRows(
        db,
        "Ada Lovelace saved the first name Augusta, and then the last name O'Byron.",
        LOVELACE.withName("Augusta", "O'Byron"),
        YONATH,
        FATHER,
        SON,
        OBRIEN);
    assertThat(ada.id())
        .withFailMessage("Her row has the id 131, but after the changes id() is %d.", ada.id())
        .isEqualTo(LOVELACE.id());
  }

  @Check(step = 1, name = "of two people with identical values, one can be changed")
  void updatesOneOfTwoIdenticalRows(Database db) throws SQLException {
    PersonRDG son = loadGateway(db, SON);
    son.setLastName("Dumas fils");
    son.update();

    PersonTable.assertRows(
        db,
        "The son became Dumas fils, and his father's row must not change.",
        LOVELACE,
        YONATH,
        FATHER,
        SON.withName("Alexandre", "Dumas fils"),
        OBRIEN);
  }

  @Check(step = 1, name = "saving a name does not undo a move")
  void updateWritesOnlyNameColumns(Database db) throws SQLException {
    PersonRDG ada = loadGateway(db, YONATH);
    db.execute("UPDATE person SET room = 'Cellar' WHERE room = 'Lab'");
    ada.setFirstName("Ya'el");
    ada.update();

    PersonTable.assertRows(
        db,
        "While Ada Yonath was changing her first name to Ya'el, the Lab moved to the Cellar.",
        LOVELACE,
        new PersonRow(YONATH.id(), "Ya'el", "Yonath", "Cellar"),
        FATHER,
        SON,
        OBRIEN);
  }

  @Check(step = 1, name = "deleting a person keeps another with the same name")
  void deletesOneRow(Database db) throws SQLException {
    loadGateway(db, FATHER).delete();

    PersonTable.assertRows(
        db, "Only the elder Dumas should have been deleted.", LOVELACE, YONATH, SON, OBRIEN);
  }

  @Check(step = 1, name = "each person has the id of their own row")
  void returnsIdOfItsRow(Database db) throws SQLException {
    List<Long> ids = PersonRDG.findAll(db.dataSource()).stream().map(PersonRDG::id).toList();
    List<Long> storedIds = PersonTable.readRows(db).stream().map(PersonRow::id).toList();

    assertThat(ids)
        .withFailMessage(
            "The rows have the ids %s, but their gateways return %s. A link with such an id opens"
                + " the wrong person, or nobody.",
            storedIds, ids)
        .isEqualTo(storedIds);
  }

  @Check(step = 1, name = "an update stores both names, whatever the row contains by then")
  void updateOverwritesConcurrentRename(Database db) throws SQLException {
    PersonRDG ada = loadGateway(db, LOVELACE);
    db.execute("UPDATE person SET first_name = 'Augusta', last_name = 'Byron' WHERE id = 131");
    ada.update();

    PersonTable.assertRows(
        db,
        "Another user renamed person 131. Then an object with the name Ada Lovelace was saved.",
        LOVELACE,
        YONATH,
        FATHER,
        SON,
        OBRIEN);
  }

  @Check(step = 1, name = "a person who has been renamed or moved can still be deleted")
  void deletesRowWithChangedValues(Database db) throws SQLException {
    PersonRDG ada = loadGateway(db, LOVELACE);
    ada.setLastName("Yonath");
    db.execute("UPDATE person SET first_name = 'Augusta', room = 'Lab' WHERE id = 131");
    ada.delete();

    PersonTable.assertRows(
        db, "Person 131 was edited, and then deleted.", YONATH, FATHER, SON, OBRIEN);
  }

  @Check(step = 1, name = "the object of a deleted person changes no row")
  void deletedRowStaysDeleted(Database db) throws SQLException {
    PersonRDG father = loadGateway(db, FATHER);
    db.execute("DELETE FROM person WHERE id = 153");
    father.setLastName("Davy");
    // The contract allows an exception here.
    catchThrowable(father::update);
    catchThrowable(father::delete);
    catchThrowable(father::update);

    PersonTable.assertRows(
        db,
        "Another user deleted person 153. Then an old object of that row called update and delete.",
        LOVELACE,
        YONATH,
        SON,
        OBRIEN);
  }

  @Check(step = 1, name = "the id has no setter")
  void declaresNoIdSetter() {
    assertThat(PersonRDG.class.getDeclaredMethods())
        .withFailMessage(
            "With setId, any code can make Ada's object overwrite another person's row.")
        .noneMatch(
            method ->
                method.getName().equals("setId") && !Modifier.isPrivate(method.getModifiers()));
  }

  @Check(step = 1, name = "a failed update or delete throws an exception")
  void writesReportFailure(Database db) throws SQLException {
    AtomicBoolean isDown = new AtomicBoolean();
    PersonRDG ada = PersonRDG.findAll(FailureAssertions.failWhile(isDown, db)).getFirst();
    ada.setLastName("King");
    isDown.set(true);

    FailureAssertions.assertReportsOutage("update", ada::update);
    FailureAssertions.assertReportsOutage("delete", ada::delete);
  }

  @Check(step = 2, name = "a search by first name finds everyone with that name")
  void findsEveryRowWithFirstName(Database db) throws SQLException {
    assertSearchResult(db, "Ada", LOVELACE, YONATH);
    assertSearchResult(db, "Alexandre", FATHER, SON);
  }

  @Check(step = 2, name = "a search can have an apostrophe")
  void findsNameWithApostrophe(Database db) throws Exception {
    SqlErrorExplainer.runOrExplain(
        "A search for D'Arcy", () -> assertSearchResult(db, "D'Arcy", OBRIEN));
  }

  @Check(step = 2, name = "a search finds only that exact first name, or nobody")
  void findsOnlyExactFirstName(Database db) throws SQLException {
    assertSearchResult(db, "Alex");
    assertSearchResult(db, "A%");
    assertSearchResult(db, "Ad_");
    assertSearchResult(db, "ada");
    assertSearchResult(db, "Ada ");
    assertSearchResult(db, "");
  }

  @Check(step = 2, name = "an id finds its own person, and an unknown id finds nobody")
  void findsById(Database db) throws SQLException {
    Optional<PersonRow> found =
        PersonRDG.find(db.dataSource(), YONATH.id()).map(PersonRDGTest::toPersonRow);

    assertThat(found)
        .withFailMessage(
            "The link to %s opened %s.", YONATH, found.map(PersonRow::toString).orElse("nobody"))
        .contains(YONATH);
    for (long id : new long[] {140, YONATH.id() + (1L << 32)}) {
      Optional<PersonRow> unexpectedRow =
          PersonRDG.find(db.dataSource(), id).map(PersonRDGTest::toPersonRow);
      assertThat(unexpectedRow)
          .withFailMessage(
              "Nobody has the id %d, but it opened %s.", id, unexpectedRow.orElse(null))
          .isEmpty();
    }
  }

  @Check(step = 2, name = "a finder fetches only the rows that it returns")
  void fetchesNoOtherRows(Database db) throws SQLException {
    PersonTable.insertCopies(db, new PersonRow(200, "D'Arcy-Jane", "O'Brien", "Studio"), 4);
    PersonTable.insertCopies(db, new PersonRow(300, "d'arcy", "O'Brien", "Studio"), 4);
    RowCounter idRowCounter = new RowCounter();
    RowCounter nameRowCounter = new RowCounter();
    PersonRDG.find(idRowCounter.wrapDataSource(db), OBRIEN.id());
    PersonRDG.findByFirstName(nameRowCounter.wrapDataSource(db), OBRIEN.firstName());

    String messageFormat =
        "%s fetched %d rows to return one. In a large directory every page would be slow.";
    assertThat(idRowCounter.getRowCount())
        .withFailMessage(messageFormat, "find", idRowCounter.getRowCount())
        .isLessThanOrEqualTo(2);
    assertThat(nameRowCounter.getRowCount())
        .withFailMessage(messageFormat, "findByFirstName", nameRowCounter.getRowCount())
        .isLessThanOrEqualTo(2);
  }

  @Check(
      step = 2,
      name = "a person from any finder can be saved, and each call reads the table again")
  void findersReturnCurrentRows(Database db) throws SQLException {
    DataSource database = db.dataSource();
    PersonRDG.find(database, LOVELACE.id()).ifPresent(ada -> ada.setLastName("Unsaved"));
    for (PersonRDG person : PersonRDG.findByFirstName(database, "D'Arcy")) {
      person.setFirstName("Ada");
      person.update();
    }
    db.execute("DELETE FROM person WHERE id = 142");

    assertSearchResult(db, "Ada", LOVELACE, OBRIEN.withName("Ada", "O'Brien"));
    assertThat(PersonRDG.findByFirstName(database, "D'Arcy"))
        .withFailMessage("D'Arcy changed her first name, and a search still finds the old one.")
        .isEmpty();
    assertThat(PersonRDG.find(database, LOVELACE.id()).map(PersonRDGTest::toPersonRow))
        .withFailMessage(
            "A user edited person 131 and did not save. The next find does not return the stored row.")
        .contains(LOVELACE);
  }

  @Check(step = 2, name = "a database failure is not reported as nobody found")
  void findersReportFailure(Database db) {
    DataSource database = FailureAssertions.failAlways(db);

    FailureAssertions.assertReportsOutage("find", () -> PersonRDG.find(database, LOVELACE.id()));
    FailureAssertions.assertReportsOutage(
        "findByFirstName", () -> PersonRDG.findByFirstName(database, "Ada"));
    FailureAssertions.assertReportsOutage("findAll", () -> PersonRDG.findAll(database));
  }

  @Check(step = 2, name = "no connection is left open")
  void closesConnections(Database db) throws SQLException {
    LeakAssertions.assertClosesConnections(db, database -> PersonRDG.find(database, 140));
    LeakAssertions.assertClosesConnections(
        db, database -> PersonRDG.findByFirstName(database, "Nobody"));
    LeakAssertions.assertClosesConnections(db, database -> PersonRDG.find(database, OBRIEN.id()));
    LeakAssertions.assertClosesConnections(
        db, database -> PersonRDG.findByFirstName(database, "D'Arcy"));
    LeakAssertions.assertClosesConnections(
        db,
        database -> {
          db.execute("DELETE FROM person");
          PersonTable.insertRows(db, LOVELACE);
          PersonRDG ada = PersonRDG.findAll(database).getFirst();
          ada.update();
          ada.delete();
          // The contract allows an exception for a row that no longer exists.
          catchThrowable(ada::update);
          catchThrowable(ada::delete);
        });
  }

  private static void assertSearchResult(Database db, String firstName, PersonRow... expected)
      throws SQLException {
    List<PersonRDG> result = PersonRDG.findByFirstName(db.dataSource(), firstName);
    assertThat(result)
        .withFailMessage("A search for \"%s\" returned null instead of a list.", firstName)
        .isNotNull();
    List<PersonRow> found = result.stream().map(PersonRDGTest::toPersonRow).toList();
    assertThat(found)
        .withFailMessage(
            "A search for \"%s\" found the wrong people.\n  found:     %s\n  should be: %s",
            firstName, found, List.of(expected))
        .containsExactlyInAnyOrder(expected);
  }

  static PersonRow toPersonRow(PersonRDG person) {
    return new PersonRow(person.id(), person.firstName(), person.lastName(), person.room());
  }

  /** Selects by index in {@code findAll}, so that step 1 needs no finder of step 2. */
  private static PersonRDG loadGateway(Database db, PersonRow person) throws SQLException {
    return PersonRDG.findAll(db.dataSource()).get(PersonTable.readRows(db).indexOf(person));
  }
}
