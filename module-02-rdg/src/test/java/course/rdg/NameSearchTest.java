package course.rdg;

import static course.rdg.PersonRow.ADA;
import static course.rdg.PersonRow.EDNA;
import static course.rdg.PersonRow.GRACE;

import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class NameSearchTest {
  private static final String PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

  @Check(step = 1, name = "a name with an apostrophe can be found")
  void findsNameWithApostrophe(Database db) throws SQLException {
    PersonRow.insertRows(db, EDNA, GRACE);

    assertFinds(db, "O'B", EDNA);
  }

  @Check(step = 1, name = "SQL typed into the search box is not run")
  void doesNotExecuteInjectedSql(Database db) throws SQLException {
    PersonRow.insertRows(db, EDNA, GRACE);

    assertFinds(db, "x') OR 1 = 1 OR last_name = ('");
  }

  @Check(step = 1, name = "a percent sign and an underscore are not wildcards")
  void treatsWildcardsAsLiterals(Database db) throws SQLException {
    PersonRow.insertRows(db, ADA, GRACE);

    assertFinds(db, "%");
    assertFinds(db, "H_pper");
  }

  @Check(step = 1, name = "every punctuation character finds the name that contains it")
  void matchesEveryPunctuationCharacter(Database db) throws SQLException {
    List<PersonRow> people =
        PUNCTUATION
            .chars()
            .mapToObj(character -> createRow(character, "X%cy".formatted(character)))
            .toList();
    PersonRow.insertRows(db, people.toArray(PersonRow[]::new));

    for (PersonRow person : people) {
      assertFinds(db, person.lastName().substring(0, 2), person);
    }
  }

  @Check(step = 1, name = "it matches the start of a name in either case, in order")
  void matchesPrefixIgnoringCaseInOrder() throws SQLException {
    PersonRow hoare = createRow(900, "Hoare");
    PersonRow otherHopper = createRow(140, "Hopper");
    PersonRow thompson = createRow(150, "Thompson");
    try (Database db = PersonRow.createUnorderedTable()) {
      PersonRow.insertRows(db, GRACE, hoare, thompson, otherHopper);

      assertFinds(db, "hO", hoare, otherHopper, GRACE);
      assertFinds(db, "Hopper", otherHopper, GRACE);
      assertFinds(db, "Hoppers");
      assertFinds(db, "", hoare, otherHopper, GRACE, thompson);
    }
  }

  @Check(step = 1, name = "a space is a character like any other")
  void treatsSpaceAsLiteral(Database db) throws SQLException {
    PersonRow deMorgan = createRow(201, "De Morgan");
    PersonRow.insertRows(db, deMorgan, createRow(202, "Dekker"));

    assertFinds(db, "De ", deMorgan);
    assertFinds(db, " De");
    assertFinds(db, " ");
  }

  @Check(step = 1, name = "a failed search throws an exception")
  void failureIsReported(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE));
    FaultInjectionAssertions.assertPropagatesEachFailure(
        race, () -> NameSearch.findByStartOfLastName("Hop"));
  }

  @Check(step = 1, name = "two requests can search at the same time")
  void twoRequestsSearch(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE, ADA));
    ConcurrentRequests.assertIndependent(
        race,
        new ConcurrentRequests.UserRequest(
            "Alice", () -> PersonRow.of(NameSearch.findByStartOfLastName("Hop")), List.of(GRACE)),
        new ConcurrentRequests.UserRequest(
            "Bob", () -> PersonRow.of(NameSearch.findByStartOfLastName("Lov")), List.of(ADA)));
  }

  static PersonRow createRow(long id, String lastName) {
    return new PersonRow(id, "Pat", lastName, "555-0150", 1970);
  }

  static void assertFinds(Database db, String prefix, PersonRow... expected) {
    String description = "A user searched for \"" + prefix + "\"";
    List<PersonRDG> found =
        RequestScope.runOrFail(description, db, () -> NameSearch.findByStartOfLastName(prefix));
    PersonRow.assertRowsEqual(
        description + " and got the wrong people.", PersonRow.of(found), expected);
  }
}
