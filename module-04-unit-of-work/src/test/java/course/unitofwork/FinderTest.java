package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAdasHome;
import static course.unitofwork.SampleRows.createAdasWork;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createEdna;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.withName;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.junit.jupiter.api.BeforeEach;

@Exercise
class FinderTest {
  private static final long ADA = createAda().getId();

  private IdentityMap map;
  private Finder finder;
  private int queryCount;

  @BeforeEach
  void startRequest(Database db) throws SQLException {
    SampleRows.insertRows(db);
    Interceptor counter =
        call -> {
          queryCount += call.kind() == CallKind.EXECUTE ? 1 : 0;
          return call.proceed();
        };
    map = new IdentityMap();
    finder = new Finder(Interceptor.around(db.dataSource(), counter), map);
  }

  @Check(step = 1, name = "a request sees its own edit when it finds the person again")
  void returnsSameObjectForSameId() throws SQLException {
    Person first = getPerson(finder, ADA);
    first.setName("Ada King");

    assertSameObject(first, getPerson(finder, ADA), "person(id)");
    assertThat(queryCount)
        .withFailMessage("Finding one person twice took %d queries. One is enough.", queryCount)
        .isEqualTo(1);
  }

  @Check(step = 1, name = "each id finds its own person, and an unknown id finds nobody")
  void distinguishesIds() throws SQLException {
    getPerson(finder, ADA);
    String name = getPerson(finder, createEdna().getId()).getName();

    assertThat(name).withFailMessage("Edna's id found %s.", name).isEqualTo("Edna O'Brien");
    assertThat(finder.person(999))
        .withFailMessage("Id 999 has no row, but person(999) returned a person.")
        .isEmpty();
  }

  @Check(step = 1, name = "a person and an address can have the same id")
  void distinguishesTypes() {
    Person ada = createAda();
    Address home = createAdasHome();
    map.add(ada);
    map.add(home);
    map.markRemoved(home);

    assertThat(List.of(map.get(Person.class, ADA), map.get(Address.class, ADA)))
        .withFailMessage(
            "The map was given person 131 and address 131, and does not have both. The request"
                + " would lose its edits to the one that is missing.")
        .containsExactly(Optional.of(ada), Optional.of(home));
    assertThat(List.of(map.isRemoved(Person.class, ADA), map.isRemoved(Address.class, ADA)))
        .withFailMessage(
            "Address 131 was removed and person 131 was not. isRemoved does not report that.")
        .containsExactly(false, true);
  }

  @Check(step = 1, name = "by id, a new person is found and a removed one is not")
  void findsNewButNotRemovedPerson() throws SQLException {
    Person newPerson = new Person(175, "Mary Somerville");
    map.add(newPerson);
    map.markRemoved(getPerson(finder, ADA));

    assertThat(finder.person(175))
        .withFailMessage("The request has just created person 175, and cannot find her.")
        .containsSame(newPerson);
    assertThat(finder.person(ADA))
        .withFailMessage("The request has removed Ada, and can still find and edit her.")
        .isEmpty();
  }

  @Check(step = 1, name = "an object can be removed without having been found")
  void removesObjectThatWasNeverLoaded() throws SQLException {
    map.markRemoved(createAda());

    assertThat(finder.person(ADA))
        .withFailMessage("The request has removed Ada without finding her first, and can edit her.")
        .isEmpty();
  }

  @Check(step = 1, name = "another request starts with an empty map")
  void newRequestStartsWithEmptyMap(Database db) throws SQLException {
    // Both maps are created here, so that one thread serves both requests.
    IdentityMap earlier = new IdentityMap();
    Person abandoned = getPerson(new Finder(db.dataSource(), earlier), ADA);
    abandoned.setName("Never Saved");
    earlier.markRemoved(abandoned);
    new ConcurrentWriter(db.dataSource()).renamePerson(createAda(), "Ada King");

    String name = getPerson(new Finder(db.dataSource(), new IdentityMap()), ADA).getName();

    assertThat(name)
        .withFailMessage("The row says Ada King, but a later request was given \"%s\".", name)
        .isEqualTo("Ada King");
  }

  @Check(step = 1, name = "an id without a row is not remembered as missing")
  void findsPersonInsertedAfterMiss(Database db) throws SQLException {
    finder.person(175);
    SampleRows.insertRows(db, new Person(175, "Mary Somerville"));
    getPerson(finder, 175);
  }

  @Check(step = 1, name = "two requests that overlap on one thread have separate maps")
  void overlappingMapsAreIndependent() throws SQLException {
    Person ada = getPerson(finder, ADA);
    new IdentityMap().markRemoved(createAda());
    assertSameObject(ada, getPerson(finder, ADA), "person(id), after another request had started,");
  }

  @Check(step = 2, name = "a list holds the object that was found by id")
  void listsReturnMappedObjects() throws SQLException {
    Person ada = getPerson(finder, ADA);
    ada.setName("Ada King");

    assertSameObject(ada, getFirstElement(finder.people()), "people()");
    assertSameObject(ada, getFirstElement(finder.peopleOnCall()), "peopleOnCall()");
  }

  @Check(step = 2, name = "what a list has loaded is found again")
  void listsAddObjectsToMap() throws SQLException {
    assertSameObject(
        getFirstElement(finder.peopleOnCall()),
        getPerson(finder, ADA),
        "person(id) after peopleOnCall()");
    assertSameObject(
        finder.people().getLast(),
        getPerson(finder, createEdna().getId()),
        "person(id) after people()");
    assertSameObject(
        getFirstElement(finder.addressesOf(ADA)),
        getFirstElement(finder.addressesOf(ADA)),
        "addressesOf(id)");
  }

  @Check(step = 2, name = "a query does not refresh an object that the request already has")
  void queryKeepsUnsavedEdits(Database db) throws SQLException {
    Person ada = getPerson(finder, ADA);
    ada.setName("Ada King");
    new ConcurrentWriter(db.dataSource()).renamePerson(createAda(), "Ada Byron");

    assertSameObject(ada, getFirstElement(finder.people()), "people()");
    assertThat(ada.getName())
        .withFailMessage("The request's own edit, Ada King, was replaced by %s.", ada.getName())
        .isEqualTo("Ada King");
    assertThat(ada.getVersion())
        .withFailMessage(
            "The edit is based on version 205, but the object now has version %d. Saving it would"
                + " overwrite the other user's change.",
            ada.getVersion())
        .isEqualTo(205);
  }

  @Check(step = 2, name = "lists have the right rows in order, without the removed ones")
  void hidesRemovedObjects() throws SQLException {
    map.markRemoved(getPerson(finder, createGrace().getId()));
    map.markRemoved(getFirstElement(finder.addressesOf(ADA)));

    String situation = "With person 142 and address 131 removed";
    assertRows(situation, "people()", finder.people(), createAda(), createAlan(), createEdna());
    assertRows(situation, "peopleOnCall()", finder.peopleOnCall(), createAda());
    assertRows(situation, "addressesOf(131)", finder.addressesOf(ADA), createAdasWork());
  }

  @Check(step = 2, name = "the rows decide what is in a list, not the objects in memory")
  void listsFollowRows(Database db) throws SQLException {
    getPerson(finder, createEdna().getId()).setOnCall(true);
    getPerson(finder, createGrace().getId()).setOnCall(false);
    getFirstElement(finder.addressesOf(ADA)).setPersonId(createAlan().getId());
    map.add(new Person(100, 1, "Mary Somerville", true));
    map.add(new Address(100, ADA, "Summer", "Ashley Combe"));
    String situation = "With changes and new objects that are not stored yet";
    assertRows(
        situation,
        "people()",
        finder.people(),
        createAda(),
        createGrace(),
        createAlan(),
        createEdna());
    assertRows(situation, "peopleOnCall()", finder.peopleOnCall(), createAda(), createGrace());
    assertRows(
        situation, "addressesOf(131)", finder.addressesOf(ADA), createAdasHome(), createAdasWork());
    assertRows(situation, "addressesOf(153)", finder.addressesOf(createAlan().getId()));
    db.execute("DELETE FROM person WHERE id = 164");
    db.execute("DELETE FROM address WHERE id = 172");
    db.execute("UPDATE person SET on_call = (id = 153)");
    situation = "After another user's commit";
    assertRows(situation, "people()", finder.people(), createAda(), createGrace(), createAlan());
    assertRows(situation, "peopleOnCall()", finder.peopleOnCall(), createAlan());
    assertRows(situation, "addressesOf(131)", finder.addressesOf(ADA), createAdasHome());
  }

  @Check(
      step = 2,
      name = "a list omits what was removed without having been found, and nothing else")
  void hidesRemovedObjectsThatWereNeverLoaded() throws SQLException {
    map.markRemoved(createAda());
    map.markRemoved(createAdasWork());
    String situation = "With person 131 and address 172 removed";
    assertRows(situation, "peopleOnCall()", finder.peopleOnCall(), createGrace());
    assertRows(situation, "people()", finder.people(), createGrace(), createAlan(), createEdna());
    assertRows(situation, "addressesOf(131)", finder.addressesOf(ADA), createAdasHome());
    map.markRemoved(createGrace());
    map.markRemoved(createAlan());
    assertRows("With the first three people removed", "people()", finder.people(), createEdna());
  }

  @Check(step = 2, name = "no list changes an object in the map, even if its row is newer")
  void listsKeepMappedObjectsUnchanged(Database db) throws SQLException {
    Person grace = withName(createGrace(), "Grace Murray");
    Address work = createAdasWork();
    grace.setOnCall(false);
    work.setStreet("2 Loom Yard");
    map.add(grace);
    map.add(work);
    new ConcurrentWriter(db.dataSource()).incrementVersion(grace);
    new ConcurrentWriter(db.dataSource()).incrementVersion(work);
    assertSameObject(grace, finder.peopleOnCall().getLast(), "peopleOnCall()");
    assertSameObject(grace, finder.people().get(1), "people()");
    assertSameObject(grace, getPerson(finder, grace.getId()), "person(id)");
    assertSameObject(work, finder.addressesOf(ADA).getLast(), "addressesOf(id)");
    assertThat(
            List.<Object>of(
                grace.getName(),
                grace.isOnCall(),
                grace.getVersion(),
                work.getStreet(),
                work.getVersion()))
        .as("The unsaved edits, and the versions that they are based on")
        .containsExactly("Grace Murray", false, 217L, "2 Loom Yard", 317L);
  }

  private static Person getPerson(Finder finder, long id) throws SQLException {
    return finder
        .person(id)
        .orElseThrow(
            () ->
                new AssertionError(
                    "Person "
                        + id
                        + " has a row, and this request has not removed it, but person(id) is empty."));
  }

  private static <T> T getFirstElement(List<T> found) {
    assertThat(found).withFailMessage("A list is empty although rows match.").isNotEmpty();
    return found.getFirst();
  }

  private static void assertSameObject(DomainObject known, DomainObject found, String finderCall) {
    assertThat(found)
        .withFailMessage(
            "The request already had %s, and %s created a second object for that row. An edit to"
                + " one is missing from the other, and saving both makes the request conflict with"
                + " itself.",
            known, finderCall)
        .isSameAs(known);
  }

  private static void assertRows(
      String situation,
      String finderCall,
      List<? extends DomainObject> found,
      DomainObject... expected) {
    assertThat(found.toString())
        .withFailMessage(
            "%s, %s should return %s, but returned %s.",
            situation, finderCall, List.of(expected), found)
        .isEqualTo(List.of(expected).toString());
  }
}
