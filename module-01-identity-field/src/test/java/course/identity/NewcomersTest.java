package course.identity;

import static org.assertj.core.api.Assertions.assertThat;

import course.identity.PersonTable.PersonRow;
import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class NewcomersTest {
  private static final PersonRow ADA = new PersonRow(131, "Ada", "Lovelace", "Attic");

  @Check(step = 1, name = "two users can add people at once, and each learns the right id")
  void twoUsersAdd(Race race) throws Exception {
    race.separateServers();
    defineConcurrentAdditions(race);
  }

  @Check(step = 1, name = "two threads of one server can add people at once")
  void twoThreadsAdd(Race race) throws Exception {
    defineConcurrentAdditions(race);
  }

  @Check(step = 1, name = "a new person does not get the id of a deleted person")
  void neverReusesDeletedId(Database db) throws SQLException {
    insertAda(db);
    Newcomers newcomers = new Newcomers(db.dataSource());
    long alanId = newcomers.add("Alan", "Turing", "Hut 8");
    db.execute("DELETE FROM person WHERE last_name = 'Turing'");

    long ednaId = newcomers.add("Edna", "O'Brien", "Library");

    assertThat(ednaId)
        .withFailMessage(
            "Alan Turing had the id %d and was deleted. Now Edna O'Brien has it, so a form that is"
                + " still open on Alan would overwrite her.",
            alanId)
        .isNotEqualTo(alanId);
    PersonTable.assertRows(
        db,
        "Edna O'Brien was added in the Library, and add returned " + ednaId + ".",
        ADA,
        new PersonRow(ednaId, "Edna", "O'Brien", "Library"));
  }

  @Check(step = 1, name = "two new people with identical values get different ids")
  void twoUsersAddNamesakes(Race race) throws Exception {
    race.separateServers();
    race.setUp(NewcomersTest::insertAda);
    Newcomers newcomers = new Newcomers(race.dataSource());
    Actor<Long> alice = race.actor("Alice", () -> newcomers.add("Ada", "Lovelace", "Attic"));
    Actor<Long> bob = race.actor("Bob", () -> newcomers.add("Ada", "Lovelace", "Attic"));

    race.check(
        db ->
            assertThat(PersonTable.readRows(db).stream().map(PersonRow::id).toList())
                .withFailMessage(
                    "Alice and Bob each added another Ada Lovelace, and were told the ids %d and"
                        + " %d. The table has: %s",
                    alice.result(),
                    bob.result(),
                    PersonTable.readRows(db).stream().map(PersonRow::id).toList())
                .containsExactlyInAnyOrder(ADA.id(), alice.result(), bob.result()));
  }

  @Check(step = 1, name = "the id is the one that the column generates, however large")
  void returnsIdGeneratedByColumn(Database db) throws SQLException {
    long generatedId = (1L << 53) + 1;
    db.setNextId("person", generatedId);

    long id = new Newcomers(db.dataSource()).add("Grace", "Hopper", "Lab");

    PersonTable.assertRows(
        db,
        "The column's next id was "
            + generatedId
            + ". Other programs rely on the column to generate ids.",
        new PersonRow(generatedId, "Grace", "Hopper", "Lab"));
    assertThat(id)
        .withFailMessage(
            "Grace Hopper is stored with the id %d, but add returned %d.", generatedId, id)
        .isEqualTo(generatedId);
  }

  @Check(step = 1, name = "each call stores its values exactly, and gets its id from the column")
  void storesValuesAndReadsEachGeneratedId(Database db) throws SQLException {
    Newcomers newcomers = new Newcomers(db.dataSource());
    long firstId = newcomers.add(" d'Arcy ", "o'?%_\\", "Writers' Room ");
    db.setNextId("person", 700);
    long secondId = newcomers.add("", "", "");

    PersonTable.assertRows(
        db,
        "Two people were added, and other programs used ids in between. add returned %d and %d."
            .formatted(firstId, secondId),
        new PersonRow(firstId, " d'Arcy ", "o'?%_\\", "Writers' Room "),
        new PersonRow(secondId, "", "", ""));
    assertThat(secondId)
        .withFailMessage("The column's next id was 700, but add chose %d.", secondId)
        .isEqualTo(700);
  }

  @Check(step = 1, name = "a database failure is an exception, not an id")
  void reportsFailure(Race race) throws Exception {
    race.setUp(NewcomersTest::insertAda);
    FailureAssertions.injectFailures(race);
    Newcomers newcomers = new Newcomers(race.dataSource());
    Actor<Long> alice = race.actor("Alice", () -> newcomers.add("Grace", "Hopper", "Lab"));

    FailureAssertions.checkResultUnlessFailed(
        race,
        alice,
        db -> {
          assertIdIdentifiesPerson(db, alice, "Grace Hopper");
          PersonTable.assertRows(
              db,
              "Alice added one person.",
              ADA,
              new PersonRow(alice.result(), "Grace", "Hopper", "Lab"));
        });
  }

  @Check(step = 1, name = "a database failure does not yield the id of a namesake")
  void reportsFailureDespiteNamesake(Race race) throws Exception {
    race.setUp(NewcomersTest::insertAda);
    FailureAssertions.injectFailures(race);
    Newcomers newcomers = new Newcomers(race.dataSource());
    Actor<Long> alice = race.actor("Alice", () -> newcomers.add("Ada", "Lovelace", "Attic"));

    FailureAssertions.checkResultUnlessFailed(
        race,
        alice,
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "%sAlice tried to add a second Ada Lovelace, and got the first one's id.",
                    FailureAssertions.describeInjectedFailure(alice))
                .isNotEqualTo(ADA.id()));
  }

  @Check(step = 1, name = "every kind of database error is an exception")
  void reportsEachError(Database db) {
    FailureAssertions.assertReportsEachError(
        db, "add", database -> new Newcomers(database).add("Grace", "Hopper", "Lab"));
  }

  @Check(step = 1, name = "one object adds the same person twice, with the longest values that fit")
  void addsIdenticalPersonTwice(Database db) throws SQLException {
    Newcomers newcomers = new Newcomers(db.dataSource());
    String text = "\u00e9\u6559".repeat(20);

    long firstId = newcomers.add(text, text, text);
    long secondId = newcomers.add(text, text, text);

    assertThat(secondId)
        .withFailMessage("Two people with the same values both got the id %d.", firstId)
        .isNotEqualTo(firstId);
    PersonTable.assertRows(
        db,
        "Two people with the same values were added.",
        new PersonRow(firstId, text, text, text),
        new PersonRow(secondId, text, text, text));
  }

  @Check(step = 1, name = "no connection is left open")
  void closesConnections(Database db) throws SQLException {
    LeakAssertions.assertClosesConnections(
        db, database -> new Newcomers(database).add("Grace", "Hopper", "Lab"));
  }

  private static void defineConcurrentAdditions(Race race) throws Exception {
    race.setUp(NewcomersTest::insertAda);
    Newcomers newcomers = new Newcomers(race.dataSource());
    Actor<Long> alice = race.actor("Alice", () -> newcomers.add("Grace", "Hopper", "Lab"));
    Actor<Long> bob = race.actor("Bob", () -> newcomers.add("Edna", "O'Brien", "Library"));
    alice.mayThrow(SQLException.class);
    bob.mayThrow(SQLException.class);

    race.check(
        db -> {
          assertIdIdentifiesPerson(db, alice, "Grace Hopper");
          assertIdIdentifiesPerson(db, bob, "Edna O'Brien");
        });
  }

  private static void assertIdIdentifiesPerson(Database db, Actor<Long> user, String expectedName)
      throws SQLException {
    assertThat(user.succeeded())
        .withFailMessage("%s got an error page instead of an id for %s.", user.name(), expectedName)
        .isTrue();
    String actualName =
        PersonTable.readRows(db).stream()
            .filter(row -> row.id() == user.result())
            .map(PersonRow::getFullName)
            .findFirst()
            .orElse("nobody");
    assertThat(actualName)
        .withFailMessage(
            "%s%s added %s and was told the id %d, which belongs to %s.",
            FailureAssertions.describeInjectedFailure(user),
            user.name(),
            expectedName,
            user.result(),
            actualName)
        .isEqualTo(expectedName);
  }

  private static void insertAda(Database db) throws SQLException {
    PersonTable.insertRows(db, ADA);
    db.setNextId("person", ADA.id() + 1);
  }
}
