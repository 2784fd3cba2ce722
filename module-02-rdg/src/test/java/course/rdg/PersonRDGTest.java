package course.rdg;

import static course.rdg.PersonRow.ADA;
import static course.rdg.PersonRow.EDNA;
import static course.rdg.PersonRow.GRACE;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import lockstep.race.db.Database;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

@Exercise
class PersonRDGTest {
  private static final PersonRow OTHER_ADA = ADA.withId(501);
  private static final PersonRow ROW_WITH_NULLS = new PersonRow(640, "Ada", "Yonath", null, null);

  @Check(step = 1, name = "insert stores every field, and sets the gateway's id")
  void insertStoresEveryField(Database db) throws SQLException {
    PersonRow older = EDNA.withId(ADA.id());
    db.setNextId("person", older.id() - 100);
    PersonRow.insertRows(db, older);

    long id = insertPerson(db, EDNA);

    assertTable(
        db, "A second Edna O'Brien was added and given the id " + id, older, EDNA.withId(id));
  }

  @Check(step = 1, name = "update writes every field to its own row and to no other")
  void updateWritesItsOwnRow(Database db) throws SQLException {
    PersonRow.insertRows(db, OTHER_ADA, ADA);
    PersonRDG person = ADA.toGateway();
    EDNA.copyTo(person);

    int rowCount = updatePerson(db, person);

    assertTable(db, "Every field of one Ada was changed", OTHER_ADA, EDNA.withId(ADA.id()));
    assertCount("The update found its row", rowCount, 1);
  }

  @Check(step = 1, name = "delete removes its own row and no other")
  void deleteRemovesItsOwnRow(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, OTHER_ADA, ADA);

    int rowCount = deletePerson(db, OTHER_ADA.toGateway());

    assertTable(db, "One of two Ada Lovelaces was deleted", GRACE, ADA);
    assertCount("The delete removed its row", rowCount, 1);
  }

  @Check(step = 1, name = "update and delete return 0 when the row does not exist")
  void writesToMissingRowReturnZero(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE);

    assertCount("The row to update had been deleted", updatePerson(db, ADA.toGateway()), 0);
    assertCount("The row to delete had already been deleted", deletePerson(db, ADA.toGateway()), 0);
    assertTable(db, "A person without a row was updated and deleted", GRACE);
  }

  @Check(step = 1, name = "a null field is stored as NULL")
  void nullIsStoredAsNull(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE);
    PersonRDG grace = GRACE.toGateway();
    grace.setPhone(null);
    grace.setBirthYear(null);

    updatePerson(db, grace);
    long id = insertPerson(db, ROW_WITH_NULLS);

    assertTable(
        db,
        "Two people were saved with no phone and no year",
        new PersonRow(GRACE.id(), "Grace", "Hopper", null, null),
        ROW_WITH_NULLS.withId(id));
  }

  @Check(step = 1, name = "the caller can roll back what the gateway wrote")
  void callerCanRollBackWrites(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, ADA);
    try (RequestScope request = new RequestScope(db.dataSource())) {
      request.connection.setAutoCommit(false);
      int updateCount = executeAllWrites();
      assertThat(request.connection.isClosed())
          .withFailMessage("The gateway closed the connection in the middle of a transaction.")
          .isFalse();
      assertThat(updateCount)
          .withFailMessage("Within one transaction, a new person could not be updated.")
          .isOne();
      request.connection.rollback();
    }
    assertTable(db, "An insert, an update and a delete were rolled back", GRACE, ADA);
  }

  @Check(step = 1, name = "a failed write throws an exception, and leaves no statement open")
  void writesReportErrors(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE, ADA));
    race.forbidLeaks();
    FaultInjectionAssertions.assertPropagatesEachFailure(race, PersonRDGTest::executeAllWrites);
  }

  @Check(
      step = 1,
      name = "a write that fails or finds no row does not end the caller's transaction")
  void writesKeepCallersTransaction(Database db) throws SQLException {
    FaultInjectionAssertions.assertKeepsCallersTransaction(db, "update", ADA.toGateway()::update);
    FaultInjectionAssertions.assertKeepsCallersTransaction(db, "delete", ADA.toGateway()::delete);
    FaultInjectionAssertions.assertKeepsCallersTransaction(db, "insert", () -> insertCopy(EDNA));
  }

  @Check(step = 1, name = "two requests can write at the same time")
  void twoRequestsWrite(Race race) {
    ConcurrentRequests.assertIndependent(
        race,
        new ConcurrentRequests.UserRequest(
            "Alice", () -> readLastName(insertCopy(GRACE)), "Hopper"),
        new ConcurrentRequests.UserRequest("Bob", () -> readLastName(insertCopy(EDNA)), "O'Brien"));
  }

  @Check(step = 2, name = "a NULL column is loaded as null")
  void nullIsLoadedAsNull(Database db) throws SQLException {
    PersonRow.insertRows(db, ROW_WITH_NULLS);

    assertEveryFinderLoads(db, ROW_WITH_NULLS);
  }

  @Check(step = 2, name = "every finder loads every column")
  void findersLoadEveryColumn(Database db) throws SQLException {
    PersonRow row = new PersonRow(ADA.id(), "D'Arcy", "Thompson", "555-0107", 1860);
    PersonRow.insertRows(db, row);

    assertEveryFinderLoads(db, row);
  }

  @Check(step = 2, name = "a finder queries the table on every call")
  void findersDoNotCache(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE);
    try (RequestScope request = new RequestScope(db.dataSource())) {
      List<PersonRDG> earlierResults = callEveryFinder(GRACE);
      earlierResults.forEach(EDNA::copyTo);
      new QueryRunner().update(request.connection, "UPDATE person SET birth_year = 1907");

      PersonRow stored = new PersonRow(GRACE.id(), "Grace", "Hopper", GRACE.phone(), 1907);
      assertFound(
          "After an unsaved edit and an UPDATE, one of the three finders",
          PersonRow.of(callEveryFinder(GRACE)),
          stored,
          stored,
          stored);
      assertThat(PersonRow.of(earlierResults))
          .withFailMessage(
              "A finder overwrote an unsaved edit in an object that it had returned earlier.")
          .containsOnly(EDNA.withId(GRACE.id()));
    }
  }

  @Check(step = 2, name = "find returns the person with that id, or nobody")
  void findSelectsById(Database db) throws SQLException {
    PersonRow.insertRows(db, EDNA, GRACE, ADA);

    assertFound("find(312)", findById(db, GRACE.id()), GRACE);
    assertFound("find(300), an id that nobody has,", findById(db, 300));
    assertFound("find(" + ADA.id() + ")", findById(db, ADA.id()), ADA);
  }

  @Check(step = 2, name = "findByFirstName lists all who have that name, in order")
  void findByFirstNameReturnsAllMatchesInOrder() throws SQLException {
    PersonRow byron = new PersonRow(777, "Ada", "Byron", null, 1815);
    PersonRow adam = new PersonRow(130, "Adam", "Osborne", null, 1939);
    try (Database db = PersonRow.createUnorderedTable()) {
      PersonRow.insertRows(db, ADA, ROW_WITH_NULLS, GRACE, OTHER_ADA, byron, adam);

      assertFound(
          "findByFirstName(\"Ada\")",
          findByFirstName(db, "Ada"),
          byron,
          OTHER_ADA,
          ADA,
          ROW_WITH_NULLS);
    }
  }

  @Check(step = 2, name = "findAll lists everyone, in order")
  void findAllIsOrdered() throws SQLException {
    PersonRow mary = new PersonRow(200, "Mary", "Lovelace", null, 1848);
    PersonRow zoe = new PersonRow(900, "Zoe", "Love", "555-0109", null);
    try (Database db = PersonRow.createUnorderedTable()) {
      PersonRow.insertRows(db, ADA, EDNA, mary, zoe, GRACE, OTHER_ADA);

      assertFound("findAll()", findAll(db), GRACE, zoe, OTHER_ADA, ADA, mary, EDNA);
    }
  }

  @Check(step = 2, name = "a list finder that finds nobody returns an empty list")
  void noMatchReturnsEmptyList(Database db) throws SQLException {
    assertFound("findAll() on an empty table", findAll(db));
    PersonRow.insertRows(db, GRACE);
    for (String name : List.of("Ada", "grace", "Grace ", "Gr_ce", "G%", "")) {
      assertFound("findByFirstName(\"" + name + "\")", findByFirstName(db, name));
    }
  }

  @Check(step = 2, name = "finders work inside the caller's transaction, and do not end it")
  void findersJoinTheTransaction(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, OTHER_ADA);
    try (RequestScope request = new RequestScope(db.dataSource())) {
      request.connection.setAutoCommit(false);
      new QueryRunner().update(request.connection, "DELETE FROM person WHERE id = ?", GRACE.id());
      PersonRDG.find(OTHER_ADA.id());
      PersonRDG.findByFirstName("Ada");
      PersonRDG.findAll();
      assertFound(
          "After a delete in the same request, findAll()",
          PersonRow.of(PersonRDG.findAll()),
          OTHER_ADA);
      request.connection.rollback();
    }
    assertTable(db, "A delete was rolled back after some finders had run", GRACE, OTHER_ADA);
  }

  @Check(step = 2, name = "a failed finder throws an exception, and leaves no statement open")
  void findersReportErrors(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE));
    race.forbidLeaks();
    FaultInjectionAssertions.assertPropagatesEachFailure(
        race,
        () ->
            List.of(
                PersonRDG.find(GRACE.id()),
                PersonRDG.find(300),
                PersonRDG.findByFirstName("Grace"),
                PersonRDG.findAll()));
  }

  @Check(
      step = 2,
      name = "a finder that fails or finds nobody does not end the caller's transaction")
  void findersKeepCallersTransaction(Database db) throws SQLException {
    FaultInjectionAssertions.assertKeepsCallersTransaction(db, "find", () -> PersonRDG.find(300));
    FaultInjectionAssertions.assertKeepsCallersTransaction(
        db, "findByFirstName", () -> PersonRDG.findByFirstName("Ada"));
    FaultInjectionAssertions.assertKeepsCallersTransaction(db, "findAll", PersonRDG::findAll);
  }

  @Check(step = 2, name = "two requests can search at the same time")
  void twoRequestsFind(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE, EDNA));
    ConcurrentRequests.assertIndependent(
        race,
        new ConcurrentRequests.UserRequest(
            "Alice", () -> PersonRow.of(PersonRDG.findByFirstName("Grace")), List.of(GRACE)),
        new ConcurrentRequests.UserRequest(
            "Bob", () -> PersonRow.of(PersonRDG.findByFirstName("Edna")), List.of(EDNA)));
  }

  static void assertEveryFinderLoads(Database db, PersonRow expected) throws SQLException {
    assertFound("find", findById(db, expected.id()), expected);
    assertFound("findByFirstName", findByFirstName(db, expected.firstName()), expected);
    assertFound("findAll", findAll(db), expected);
    assertFound("fromRows", RequestScope.run(db, PersonRDGTest::selectAllRows), expected);
  }

  static long insertPerson(Database db, PersonRow values) {
    PersonRDG person = values.toUnsavedGateway();
    return RequestScope.runOrFail(
        "A user added " + values.firstName() + " " + values.lastName(),
        db,
        () -> {
          person.insert();
          return PersonRow.of(person).id();
        });
  }

  static int updatePerson(Database db, PersonRDG person) {
    return RequestScope.runOrFail("A user saved a change", db, person::update);
  }

  static int deletePerson(Database db, PersonRDG person) {
    return RequestScope.runOrFail("A user deleted a person", db, person::delete);
  }

  /** Inserts, updates and deletes a row. Returns the row count of the update. */
  private static int executeAllWrites() throws SQLException {
    PersonRDG edna = EDNA.toUnsavedGateway();
    edna.insert();
    int updateCount = edna.update();
    ADA.toGateway().delete();
    return updateCount;
  }

  private static List<PersonRow> findById(Database db, long id) {
    String description = "A user searched for the id " + id;
    return PersonRow.of(
        RequestScope.runOrFail(description, db, () -> PersonRDG.find(id)).stream().toList());
  }

  static List<PersonRow> findByFirstName(Database db, String name) {
    String description = "A user searched for the first name " + name;
    return PersonRow.of(
        RequestScope.runOrFail(description, db, () -> PersonRDG.findByFirstName(name)));
  }

  static List<PersonRow> findAll(Database db) {
    return PersonRow.of(
        RequestScope.runOrFail("A user opened the directory", db, PersonRDG::findAll));
  }

  static List<PersonRow> selectAllRows() throws SQLException {
    return PersonRow.of(
        new QueryRunner()
            .query(ConnectionRegistry.current(), "SELECT * FROM person", PersonRDG::fromRows));
  }

  static void assertFound(String call, List<PersonRow> found, PersonRow... expected) {
    PersonRow.assertRowsEqual(call + " shows the user the wrong data.", found, expected);
  }

  static void assertTable(Database db, String action, PersonRow... expected) throws SQLException {
    Arrays.sort(expected, Comparator.comparingLong(PersonRow::id));
    PersonRow.assertRowsEqual(
        action + ", and now the table is wrong.", PersonRow.readRows(db), expected);
  }

  static void assertCount(String context, int rowCount, int expected) {
    assertThat(rowCount)
        .withFailMessage(
            "%s, but the row count was %d instead of %d. The user is shown the wrong result.",
            context, rowCount, expected)
        .isEqualTo(expected);
  }

  /** Returns what find, findByFirstName and findAll return for a table with only {@code row}. */
  static List<PersonRDG> callEveryFinder(PersonRow row) throws SQLException {
    List<PersonRDG> people = new ArrayList<>(PersonRDG.find(row.id()).stream().toList());
    people.addAll(PersonRDG.findByFirstName(row.firstName()));
    people.addAll(PersonRDG.findAll());
    return people;
  }

  private static long insertCopy(PersonRow values) throws SQLException {
    PersonRDG person = values.toUnsavedGateway();
    person.insert();
    return PersonRow.of(person).id();
  }

  private static String readLastName(long id) throws SQLException {
    String lastName =
        new QueryRunner()
            .query(
                ConnectionRegistry.current(),
                "SELECT last_name FROM person WHERE id = ?",
                new ScalarHandler<>(),
                id);
    return Objects.requireNonNullElse(lastName, "an id without a row");
  }
}
