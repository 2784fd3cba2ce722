package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAdasHome;
import static course.unitofwork.SampleRows.createAdasWork;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createEdna;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.createGracesHome;
import static course.unitofwork.SampleRows.withName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;

@Exercise
class DatabaseWriterHiddenTest {

  @Check(
      step = 1,
      name = "inserts, moves, replacements and deletes work together in any list order")
  void storesMixedChangesInAnyOrder(Database db) throws SQLException {
    Random random = new Random(45);
    for (int round = 0; round < 12; round++) {
      Address toNewPerson = createGracesHome();
      toNewPerson.setPersonId(100);
      Address toExistingPerson = createAdasWork();
      toExistingPerson.setPersonId(createEdna().getId());
      ChangesBuilder commit =
          new ChangesBuilder()
              .insert(
                  shuffle(
                      random,
                      new Person(100, "Mary O'Hara"),
                      new Person(900, "Emmy Noether"),
                      new Address(50, 900, "Home", "3 Orbit Way"),
                      new Address(60, 131, "Home", "7 Note G Close")))
              .update(
                  shuffle(
                      random,
                      toNewPerson,
                      toExistingPerson,
                      withName(createAda(), "Ada King"),
                      withName(createEdna(), "Edna Gebler")))
              .delete(shuffle(random, createGrace(), createAdasHome(), createAlan()));
      db.execute("DELETE FROM address");
      db.execute("DELETE FROM person");
      DatabaseWriterTest.assertStoresChanges(db, commit);
    }
  }

  @Check(step = 1, name = "a dirty or removed object needs its row, at exactly its version")
  void rejectsEveryKindOfStaleWrite(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (DomainObject stale : createStaleObjects()) {
      for (ChangesBuilder commit :
          List.of(new ChangesBuilder().update(stale), new ChangesBuilder().delete(stale))) {
        assertRejected(db, commit, stale);
        assertRejected(db, commit.insert(new Person(175, "Mary Somerville")), stale);
      }
    }
  }

  @Check(step = 1, name = "a commit of 300 objects is all or nothing too")
  void largeCommitIsAtomic(Database db) throws Exception {
    SampleRows.insertRows(db);
    DomainObject[] people =
        LongStream.range(1000, 1300)
            .mapToObj(id -> new Person(id, "Person " + id))
            .toArray(DomainObject[]::new);
    ChangesBuilder invalid =
        new ChangesBuilder().insert(people).insert(new Address(2000, 131, "Home", "3 Orbit Way"));
    assertThat(catchThrowable(() -> invalid.writeTo(db.dataSource())))
        .as("The exception for a second address with Ada's label Home")
        .isInstanceOf(SQLException.class);
    assertThat(db.value(Long.class, "SELECT COUNT(*) FROM person"))
        .as("The number of people after the failed commit")
        .isEqualTo(4);
    new ChangesBuilder().insert(people).writeTo(db.dataSource());
    new ChangesBuilder().update(people).writeTo(db.dataSource());
    assertThat(db.value(Long.class, "SELECT COUNT(*) FROM person WHERE version = 2"))
        .as("The number of people who were inserted and then updated")
        .isEqualTo(300);
  }

  @Check(
      step = 2,
      name = "one writer can write the same objects again, after a failure and after a success")
  void writerAndObjectsCanBeReused(Database db) throws Exception {
    SampleRows.insertRows(db);
    Person large = new Person(1L << 33, 1L << 34, "Mary Somerville", false);
    SampleRows.insertRows(db, large);
    DatabaseWriter writer = new DatabaseWriter(new Transactions(db.dataSource()));
    Address removed = createAdasWork();
    Address invalid = new Address(140, 999, "Home", "3 Orbit Way");
    List<DomainObject> dirty = List.of(large, createAdasHome());
    catchThrowable(
        () -> writer.write(new Changes(List.of(invalid), dirty, List.of(removed), List.of())));
    DatabaseWriterTest.assertVersion(removed, createAdasWork().getVersion(), "The commit failed");
    writer.write(new Changes(List.of(), List.of(), List.of(), List.of()));
    for (int round = 0; round < 2; round++) {
      writer.write(new Changes(List.of(), dirty, List.of(), List.of()));
      DatabaseWriterTest.assertVersionsMatchRows(
          db, new ChangesBuilder().update(large, dirty.getLast()));
    }
  }

  @Check(step = 2, name = "every type of failure is propagated, and changes no object's version")
  void propagatesEachFailure(Database db) throws SQLException {
    List<DomainObject> objects = new ArrayList<>();
    JdbcFailureAssertions.assertPropagatesEachFailure(
        db,
        dataSource -> {
          objects.clear();
          objects.addAll(List.of(new Person(175, "Mary Somerville"), createAda(), createAlan()));
          new ChangesBuilder()
              .insert(objects.get(0))
              .update(objects.get(1))
              .delete(objects.get(2))
              .writeTo(dataSource);
        },
        (injected, thrown) -> {
          String situation = "The commit threw " + injected.getClass().getSimpleName();
          DatabaseWriterTest.assertVersion(objects.get(0), DomainObject.FIRST_VERSION, situation);
          DatabaseWriterTest.assertVersion(objects.get(1), createAda().getVersion(), situation);
          DatabaseWriterTest.assertVersion(objects.get(2), createAlan().getVersion(), situation);
        });
  }

  @Check(step = 2, name = "a new object has its row's version, whatever version it started with")
  void keepsVersionOfNewObject(Database db) throws SQLException {
    ChangesBuilder commit =
        new ChangesBuilder()
            .insert(
                new Person(175, 7, "Mary Somerville", true),
                new Address(175, 9, 175, "Home", "3 Orbit Way"));

    DatabaseWriterTest.assertStoresChanges(db, commit);

    DatabaseWriterTest.assertVersionsMatchRows(db, commit);
  }

  @Check(step = 3, name = "two deletes of the same people in opposite orders: one succeeds")
  void ordersDeletes(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().delete(createAlan(), createEdna()),
        new ChangesBuilder().delete(createEdna(), createAlan()));
  }

  @Check(step = 3, name = "each deletes the address that the other updates: one succeeds")
  void ordersAddressWrites(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().update(changeStreet(createAdasHome())).delete(createAdasWork()),
        new ChangesBuilder().update(changeStreet(createAdasWork())).delete(createAdasHome()));
  }

  @Check(step = 3, name = "one deletes an address and the other a person: one succeeds")
  void ordersDeletesAcrossTables(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().update(withName(createAlan(), "A. Turing")).delete(createGracesHome()),
        new ChangesBuilder().update(changeStreet(createGracesHome())).delete(createAlan()));
  }

  @Check(
      step = 3,
      name = "one deletes the address that the other updates with its person: one succeeds")
  void ordersAddressDeleteAndPersonUpdate(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().update(withName(createAda(), "Ada King")).delete(createAdasHome()),
        new ChangesBuilder()
            .update(withName(createAda(), "Ada Byron"), changeStreet(createAdasHome())));
  }

  @Check(step = 3, name = "one writer serves two concurrent requests without mixing them")
  void sharedWriterKeepsCommitsApart(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    DatabaseWriter shared = new DatabaseWriter(new Transactions(race.dataSource()));
    Person ada = withName(createAda(), "Ada King");
    race.actor(
        "Alice", () -> shared.write(new Changes(List.of(), List.of(ada), List.of(), List.of())));
    race.actor(
        "Bob",
        () -> shared.write(new Changes(List.of(), List.of(), List.of(createAlan()), List.of())));
    race.check(
        db -> {
          DatabaseSnapshot.of(db)
              .assertChanges(
                  "Both commits returned. All requests share the writer's fields.",
                  DatabaseSnapshot.describeWrite(ada),
                  DatabaseSnapshot.describeDeletion(createAlan()));
          DatabaseWriterTest.assertVersionsMatchRows(db, new ChangesBuilder().update(ada));
        });
  }

  @Check(step = 3, name = "two addresses that differ only in id, in opposite orders: one succeeds")
  void ordersAddressesByWholeId(Race race) throws Exception {
    // The two ids have the same low 32 bits, and the two rows the same version and person.
    Address first = new Address(500, 7, 153, "Home", "Hut 8");
    Address second = new Address(500 + (1L << 32), 7, 153, "Work", "Hut 8");
    race.separateServers();
    race.setUp(
        db -> {
          for (DomainObject object : List.of(createAlan(), first, second)) {
            SampleRows.insertRows(db, object);
          }
        });
    Actor<Void> alice =
        DatabaseWriterTest.addActor(race, "Alice", new ChangesBuilder().delete(first, second));
    Actor<Void> bob =
        DatabaseWriterTest.addActor(race, "Bob", new ChangesBuilder().delete(second, first));
    race.check(
        db ->
            assertThat(alice.succeeded())
                .withFailMessage("Exactly one of the two commits must succeed.")
                .isNotEqualTo(bob.succeeded()));
  }

  @Check(step = 4, name = "every read object is checked, wherever it is in the list")
  void checksEveryReadObject(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(SampleRows.createAlan());
    ChangesBuilder commit =
        new ChangesBuilder()
            .delete(SampleRows.createAdasWork())
            .read(SampleRows.createGrace(), SampleRows.createAlan(), SampleRows.createEdna());

    assertThat(catchThrowable(() -> commit.writeTo(db.dataSource())))
        .withFailMessage("The commit relied on three people, and missed that one had changed.")
        .isInstanceOf(LostUpdateException.class);
    DatabaseSnapshot.of(db).assertChanges("The commit was rejected.");
  }

  @Check(step = 4, name = "each deletes what the other has read: one succeeds")
  void ordersReadsAndDeletes(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().delete(createAlan()).read(createEdna()),
        new ChangesBuilder().delete(createEdna()).read(createAlan()));
  }

  @Check(step = 4, name = "each changes the address that the other has read: one succeeds")
  void holdsReadAddresses(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().update(changeStreet(createAdasHome())).read(createGracesHome()),
        new ChangesBuilder().update(changeStreet(createGracesHome())).read(createAdasHome()));
  }

  @Check(step = 4, name = "a read person and a read address with the same id: one succeeds")
  void ordersReadsAcrossTables(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().update(changeStreet(createAdasHome())).read(createAda()),
        new ChangesBuilder().update(withName(createAda(), "Ada King")).read(createAdasHome()));
  }

  @Check(step = 4, name = "one reads in the opposite order what the other updates: one succeeds")
  void ordersReadsAmongWrites(Race race) throws Exception {
    DatabaseWriterTest.assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().delete(createEdna()).read(createGrace(), createAda()),
        new ChangesBuilder()
            .update(withName(createAda(), "Ada King"), withName(createGrace(), "G. Hopper"))
            .delete(createEdna()));
  }

  @Check(step = 4, name = "a stale read object is a conflict even if nothing is written")
  void rejectsStaleReadWithoutWrites(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (DomainObject stale : createStaleObjects()) {
      assertRejected(db, new ChangesBuilder().read(stale), stale);
      assertRejected(db, new ChangesBuilder().update(createAda()).read(stale), stale);
    }
  }

  @Check(step = 4, name = "a read row is held until the commit even if the commit only inserts")
  void holdsReadRowOfInsertOnlyCommit(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    Actor<Void> alice =
        DatabaseWriterTest.addActor(
            race,
            "Alice",
            new ChangesBuilder().insert(new Person(175, "Mary Somerville")).read(createGrace()));
    Actor<Boolean> bob =
        race.actor(
            "Bob",
            () -> {
              new ConcurrentWriter(race.dataSource()).incrementVersion(createGrace());
              return PersonMapper.selectById(race.dataSource(), 175).isPresent();
            });
    race.check(
        db ->
            assertThat(alice.succeeded())
                .withFailMessage(
                    "Alice's commit relied on Grace's version. It may succeed only if it happens before Bob's change, and then it must.")
                .isEqualTo(bob.result()));
  }

  @Check(step = 4, name = "a read object has its row's version, whichever call fails")
  void keepsReadVersionsRight(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall(CallKind.EXECUTE, CallKind.COMMIT);
    ChangesBuilder commit =
        new ChangesBuilder().update(createEdna()).read(createGrace(), createAdasHome());
    Actor<Void> alice = race.actor("Alice", () -> commit.writeTo(race.dataSource()));
    race.check(
        db -> {
          DatabaseWriterTest.assertVersionsMatchRows(db, commit);
          assertThat(alice.threw(SQLException.class))
              .withFailMessage("Alice must get an SQLException exactly if the database fails.")
              .isEqualTo(!alice.injectedFailures().isEmpty());
        });
  }

  private static List<DomainObject> createStaleObjects() {
    return List.of(
        new Person(153, 228, "Alan Turing", false),
        new Person(153, 230, "Alan Turing", false),
        new Person(999, "Deleted"),
        new Address(183, 328, 142, "Home", "9 Moth Lane"),
        new Address(183, 330, 142, "Home", "9 Moth Lane"),
        new Address(999, 142, "Work", "Deleted"));
  }

  private static void assertRejected(Database db, ChangesBuilder commit, DomainObject stale)
      throws SQLException {
    String situation = "There is no row for %s at version %d".formatted(stale, stale.getVersion());
    DatabaseWriterTest.assertConflict(
        catchThrowable(() -> commit.writeTo(db.dataSource())), situation);
    DatabaseSnapshot.of(db).assertUnchanged(situation + ".");
  }

  private static Address changeStreet(Address address) {
    return DatabaseWriterTest.withStreet(address, "1 New Street");
  }

  private static DomainObject[] shuffle(Random random, DomainObject... objects) {
    Collections.shuffle(Arrays.asList(objects), random);
    return objects;
  }
}
