package course.unitofwork;

import static course.unitofwork.SampleRows.createAdasHome;
import static course.unitofwork.SampleRows.createEdna;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

@Exercise
class FinderHiddenTest {
  @Check(step = 1, name = "ids that differ only beyond 32 bits are different people")
  void distinguishesIdsBeyond32Bits(Database db) throws SQLException {
    Person smallIdPerson = new Person(200, 410, "Mary Somerville", false);
    Person largeIdPerson = new Person(200 + (1L << 32), 420, "Emmy Noether", false);
    SampleRows.insertRows(db, smallIdPerson);
    SampleRows.insertRows(db, largeIdPerson);
    Finder finder = new Finder(db.dataSource(), new IdentityMap());

    for (Person stored : List.of(smallIdPerson, largeIdPerson)) {
      String name = finder.person(stored.getId()).map(Person::getName).orElse("nobody");
      assertThat(name)
          .withFailMessage("Id %d is %s, but found %s.", stored.getId(), stored.getName(), name)
          .isEqualTo(stored.getName());
    }
  }

  @Check(step = 1, name = "the map keeps 5,000 objects of each type, and which of them are removed")
  void keepsManyObjects() {
    IdentityMap map = new IdentityMap();
    List<DomainObject> objects = new ArrayList<>();
    for (long i = 0; i < 5000; i++) {
      long id = i / 2 + (i % 2 << 32);
      objects.addAll(
          List.of(new Person(id, "Mary Somerville"), new Address(id, 1, "Home", "3 Orbit Way")));
    }
    objects.forEach(map::add);
    IntStream.range(0, objects.size())
        .filter(i -> i % 3 == 0)
        .forEach(i -> map.markRemoved(objects.get(i)));
    for (int i = 0; i < objects.size(); i++) {
      DomainObject object = objects.get(i);
      if (map.get(object.getClass(), object.getId()).orElse(null) != object
          || map.isRemoved(object.getClass(), object.getId()) != (i % 3 == 0)) {
        throw new AssertionError(
            "%s was added%s, but get returns %s and isRemoved %s."
                .formatted(
                    object,
                    i % 3 == 0 ? " and removed" : "",
                    map.get(object.getClass(), object.getId()),
                    map.isRemoved(object.getClass(), object.getId())));
      }
    }
  }

  @Check(
      step = 1,
      name =
          "a person in the map is found without the database, and a failure is not a missing person")
  void queriesOnlyForUnmappedPerson(Database db) throws SQLException {
    IdentityMap map = new IdentityMap();
    Finder finder = new Finder(failQueries(db), map);
    Person edna = createEdna();
    map.add(edna);
    map.add(createAdasHome());
    assertThat(finder.person(edna.getId())).as("Edna, who is in the map").containsSame(edna);
    assertThat(catchThrowable(() -> finder.person(131)))
        .as("The exception of person(id) when its query fails")
        .isInstanceOf(SQLException.class);
  }

  @Check(step = 1, name = "adding and marking as removed are independent, in either order")
  void additionAndRemovalAreIndependent(Database db) throws SQLException {
    for (long id : new long[] {131, 0, -131, Long.MAX_VALUE, Long.MIN_VALUE}) {
      IdentityMap map = new IdentityMap();
      Person person = new Person(id, "Mary Somerville");
      Address address = new Address(-id, 1, "Home", "3 Orbit Way");
      map.add(person);
      map.markRemoved(person);
      map.markRemoved(person);
      map.markRemoved(address);
      map.add(address);

      assertThat(map.get(Person.class, id))
          .as("%s, which was added and then marked as removed", person)
          .containsSame(person);
      assertThat(map.get(Address.class, -id))
          .as("%s, which was marked as removed and then added", address)
          .containsSame(address);
      assertThat(List.of(map.isRemoved(Person.class, id), map.isRemoved(Address.class, -id)))
          .as(
              "isRemoved for %s, which was marked repeatedly, and for %s, which was added after it was marked",
              person, address)
          .containsExactly(true, true);
      assertThat(catchThrowable(() -> new Finder(failQueries(db), map).person(id)))
          .withFailMessage(
              "The map has %s, marked as removed, but person(id) queried the database.", person)
          .isNull();
    }
  }

  @Check(step = 2, name = "a failed query is not an empty list")
  void listsPropagateFailures(Database db) {
    Finder finder = new Finder(failQueries(db), new IdentityMap());
    assertThat(
            Arrays.asList(
                catchThrowable(finder::people),
                catchThrowable(finder::peopleOnCall),
                catchThrowable(() -> finder.addressesOf(131))))
        .as("The exceptions of the three lists when their queries fail")
        .allMatch(SQLException.class::isInstance);
  }

  @Check(
      step = 2,
      name = "every element of every list is added to the map, in the database's order")
  void listsAddEveryElement(Database db) throws SQLException {
    List<Long> ids = LongStream.range(0, 40).map(i -> 1000 + 37 * i).boxed().toList();
    for (long id : ids) {
      SampleRows.insertRows(db, new Person(id, 1, "Person " + (9000 - id), true));
      SampleRows.insertRows(db, new Address(id, 1000, "Label " + (9000 - id), "3 Orbit Way"));
    }
    for (String method : List.of("people", "peopleOnCall", "addressesOf")) {
      IdentityMap map = new IdentityMap();
      Finder finder = new Finder(db.dataSource(), map);
      finder.person(ids.get(20));
      List<? extends DomainObject> found =
          switch (method) {
            case "people" -> finder.people();
            case "peopleOnCall" -> finder.peopleOnCall();
            default -> finder.addressesOf(1000);
          };
      assertThat(found.stream().map(DomainObject::getId))
          .as("The ids from %s", method)
          .isEqualTo(ids);
      assertThat(found)
          .as("The objects from %s, which must all be in the map", method)
          .allMatch(object -> map.get(object.getClass(), object.getId()).orElse(null) == object);
    }
  }

  @Check(step = 2, name = "every type of query failure is propagated, and changes no later result")
  void failedQueryHasNoEffect(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (Throwable failure : TestConnections.createFailuresOfEachType()) {
      AtomicBoolean isFailing = new AtomicBoolean();
      Finder finder =
          new Finder(
              TestConnections.failCalls(
                  db.dataSource(),
                  call -> isFailing.get() && call.kind() == CallKind.EXECUTE,
                  () -> failure),
              new IdentityMap());
      Person grace = finder.person(142).orElseThrow();
      String situation = "A query threw " + ExceptionFormatter.formatException(failure) + ".";
      isFailing.set(true);
      for (ThrowingCallable query :
          List.<ThrowingCallable>of(
              () -> finder.person(131),
              finder::people,
              finder::peopleOnCall,
              () -> finder.addressesOf(131))) {
        JdbcFailureAssertions.assertPropagated(situation, failure, catchThrowable(query));
      }
      isFailing.set(false);
      assertThat(List.of(finder.person(131).stream().toList(), finder.addressesOf(131)))
          .as("%s Ada and her addresses, when the queries are repeated", situation)
          .hasToString("[[person 131], [address 131, address 172]]");
      assertThat(finder.peopleOnCall())
          .as("%s The people on call, with the object for Grace that was found before", situation)
          .hasSize(2)
          .contains(grace);
    }
  }

  private static DataSource failQueries(Database db) {
    return Interceptor.around(
        db.dataSource(),
        call -> {
          if (call.kind() == CallKind.EXECUTE) {
            throw new SQLException("The database is unavailable (injected by this check).");
          }
          return call.proceed();
        });
  }
}
