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
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.jspecify.annotations.Nullable;

@Exercise
class DatabaseWriterTest {
  private final Person mary = new Person(175, "Mary Somerville");

  @Check(step = 1, name = "one stale object aborts the whole commit")
  void refusesAsAWhole(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.setUp(db -> new ConcurrentWriter(db.dataSource()).incrementVersion(createAlan()));
    ChangesBuilder commit = createMixedChanges();
    Actor<Void> alice = addActor(race, "Alice", commit);

    race.check(
        db -> DatabaseSnapshot.of(db).assertChanges("Alan had changed, so nothing may be stored."));
    race.check(db -> assertConflict(alice.failure().orElse(null), "Alan had changed"));
  }

  @Check(step = 1, name = "whichever call fails, it stores all or nothing and reports which")
  void isAllOrNothing(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall();
    race.forbidLeaks();
    ChangesBuilder commit = createMixedChanges();
    Actor<Void> alice = race.actor("Alice", () -> commit.writeTo(race.dataSource()));

    race.check(
        db -> {
          if (alice.succeeded()) {
            DatabaseSnapshot.of(db)
                .assertChanges(
                    "Alice was told that her commit succeeded.", commit.getExpectedChanges());
          } else {
            DatabaseSnapshot.of(db).assertUnchanged("Alice was told that her commit failed.");
          }
        });
  }

  @Check(step = 1, name = "a rejected commit stores nothing, even if its rollback fails")
  void survivesAFailedRollback(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.setUp(db -> new ConcurrentWriter(db.dataSource()).incrementVersion(createAlan()));
    race.failEachCall(CallKind.ROLLBACK);
    race.forbidLeaks();
    addActor(race, "Alice", createMixedChanges());

    race.check(
        db -> DatabaseSnapshot.of(db).assertChanges("Alan had changed, so nothing may be stored."));
  }

  @Check(step = 1, name = "a new address can come before its new person")
  void insertsParentsFirst(Database db) throws SQLException {
    assertStoresChanges(
        db, new ChangesBuilder().insert(new Address(140, 175, "Home", "3 Orbit Way"), mary));
  }

  @Check(step = 1, name = "a removed person can come before their removed addresses")
  void deletesChildrenFirst(Database db) throws SQLException {
    assertStoresChanges(
        db, new ChangesBuilder().delete(createAdasHome(), createAda(), createAdasWork()));
  }

  @Check(step = 1, name = "an address can move from a removed person to a new one")
  void movesAddressToNewPerson(Database db) throws SQLException {
    Address moved = createGracesHome();
    moved.setPersonId(mary.getId());

    assertStoresChanges(db, new ChangesBuilder().delete(createGrace()).update(moved).insert(mary));
  }

  @Check(step = 1, name = "a new address can reuse the label of a removed one")
  void reusesLabelOfRemovedAddress(Database db) throws SQLException {
    Address newHome = new Address(140, createAda().getId(), "Home", "7 Note G Close");

    assertStoresChanges(db, new ChangesBuilder().insert(newHome).delete(createAdasHome()));
  }

  @Check(step = 2, name = "after a conflict, no object has a version that was rolled back")
  void keepsVersionsAfterAConflict(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(createGrace());
    Person ada = withName(createAda(), "Ada King");
    Person edna = withName(createEdna(), "Edna Gebler");
    ChangesBuilder commit =
        new ChangesBuilder().update(ada, withName(createGrace(), "Grace Murray"), edna);

    assertConflict(catchThrowable(() -> commit.writeTo(db.dataSource())), "Grace had changed");

    assertVersion(ada, createAda().getVersion(), "The commit was rejected");
    assertVersion(edna, createEdna().getVersion(), "The commit was rejected");
  }

  @Check(
      step = 2,
      name = "versions match the rows after a commit, and are unchanged after a failure")
  void keepsVersionsRight(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachPairOfCalls(CallKind.EXECUTE, CallKind.COMMIT, CallKind.ROLLBACK);
    ChangesBuilder commit =
        createMixedChanges().update(withStreet(createAdasWork(), "2 Loom Yard"));
    List<DomainObject> objects = commit.getRemainingObjects();
    List<Long> versionsBefore = objects.stream().map(DomainObject::getVersion).toList();
    Actor<Void> alice = race.actor("Alice", () -> commit.writeTo(race.dataSource()));

    race.check(
        db -> {
          if (alice.succeeded()) {
            assertVersionsMatchRows(db, commit);
            return;
          }
          for (int i = 0; i < objects.size(); i++) {
            assertVersion(objects.get(i), versionsBefore.get(i), "The commit failed");
          }
          DatabaseSnapshot.of(db).assertUnchanged("Alice was told that her commit failed.");
        });
  }

  @Check(step = 3, name = "two commits in opposite orders: one succeeds")
  void ordersUpdates(Race race) throws Exception {
    assertExactlyOneSucceeds(
        race,
        new ChangesBuilder()
            .update(withName(createAda(), "Ada King"), withName(createGrace(), "Grace Murray")),
        new ChangesBuilder()
            .update(withName(createGrace(), "G. Hopper"), withName(createAda(), "A. Lovelace")));
  }

  @Check(step = 3, name = "each deletes what the other updates: one succeeds")
  void ordersUpdatesAndDeletes(Race race) throws Exception {
    assertExactlyOneSucceeds(
        race,
        new ChangesBuilder().update(withName(createAlan(), "A. Turing")).delete(createEdna()),
        new ChangesBuilder().update(withName(createEdna(), "E. O'Brien")).delete(createAlan()));
  }

  @Check(step = 3, name = "a person and an address in opposite orders: one succeeds")
  void ordersTables(Race race) throws Exception {
    assertExactlyOneSucceeds(
        race,
        new ChangesBuilder()
            .update(
                withName(createAda(), "Ada King"), withStreet(createAdasHome(), "13 Engine Row")),
        new ChangesBuilder()
            .update(
                withStreet(createAdasHome(), "14 Engine Row"), withName(createAda(), "Ada Byron")));
  }

  @Check(step = 3, name = "two commits to different rows both succeed")
  void letsOthersPass(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    Person ada = withName(createAda(), "Ada King");
    Person grace = withName(createGrace(), "Grace Murray");
    race.actor("Alice", () -> new ChangesBuilder().update(ada).writeTo(race.dataSource()));
    race.actor("Bob", () -> new ChangesBuilder().update(grace).writeTo(race.dataSource()));

    race.check(
        db ->
            DatabaseSnapshot.of(db)
                .assertChanges(
                    "Both succeeded.",
                    DatabaseSnapshot.describeWrite(ada),
                    DatabaseSnapshot.describeWrite(grace)));
  }

  @Check(step = 3, name = "two people with equal versions in opposite orders: one succeeds")
  void ordersRowsWithEqualVersions(Race race) throws Exception {
    race.separateServers();
    race.setUp(
        db -> {
          SampleRows.insertRows(db, new Person(201, 500, "Ada Lovelace", true));
          SampleRows.insertRows(db, new Person(202, 500, "Grace Hopper", true));
        });
    // No property but the id gives both commits the same order.
    Actor<Void> alice =
        addActor(
            race,
            "Alice",
            new ChangesBuilder()
                .update(new Person(201, 500, "Ada", false), new Person(202, 500, "Grace", true)));
    Actor<Void> bob =
        addActor(
            race,
            "Bob",
            new ChangesBuilder()
                .update(
                    new Person(202, 500, "Hopper", false), new Person(201, 500, "Lovelace", true)));
    race.check(
        db ->
            assertThat(alice.succeeded())
                .withFailMessage(
                    "Both commits change the same two rows, and both were %s.",
                    alice.succeeded() ? "accepted" : "rejected")
                .isNotEqualTo(bob.succeeded()));
  }

  @Check(step = 4, name = "two who rely on each other cannot both go off call")
  void preventsWriteSkew(Race race) throws Exception {
    ChangesBuilder adaLeaves =
        new ChangesBuilder().update(takeOffCall(createAda())).read(createGrace());
    ChangesBuilder graceLeaves =
        new ChangesBuilder().update(takeOffCall(createGrace())).read(createAda());
    race.check(
        db ->
            assertThat(db.column(Long.class, "SELECT id FROM person WHERE on_call"))
                .withFailMessage(
                    "Ada left because Grace was on call, and Grace because Ada was. Now nobody is.")
                .isNotEmpty());

    assertExactlyOneSucceeds(race, adaLeaves, graceLeaves);
  }

  @Check(step = 4, name = "a read object that was changed or deleted aborts the commit")
  void rejectsStaleReadObject(Database db) throws SQLException {
    SampleRows.insertRows(db);
    ConcurrentWriter concurrentWriter = new ConcurrentWriter(db.dataSource());
    concurrentWriter.incrementVersion(createGracesHome());
    concurrentWriter.deleteRow(createAlan());

    for (DomainObject stale : List.of(createGracesHome(), createAlan())) {
      ChangesBuilder commit = new ChangesBuilder().insert(mary).read(stale);
      assertConflict(
          catchThrowable(() -> commit.writeTo(db.dataSource())),
          "The commit relied on " + stale + ", which had been changed or deleted");
    }
    DatabaseSnapshot.of(db)
        .assertChanges(
            "Both commits were rejected.", DatabaseSnapshot.describeDeletion(createAlan()));
  }

  @Check(step = 4, name = "a read object that is current allows the commit, and is not written")
  void acceptsCurrentReadObject(Database db) throws SQLException {
    ChangesBuilder commit =
        new ChangesBuilder()
            .update(takeOffCall(createAda()))
            .read(withName(createGrace(), "Never Registered"));

    assertStoresChanges(db, commit);
    assertVersionsMatchRows(db, commit);
  }

  private ChangesBuilder createMixedChanges() {
    return new ChangesBuilder()
        .insert(mary)
        .update(withName(createAda(), "Ada King"))
        .delete(createAlan());
  }

  private static Person takeOffCall(Person person) {
    person.setOnCall(false);
    return person;
  }

  static Address withStreet(Address address, String street) {
    address.setStreet(street);
    return address;
  }

  static Actor<Void> addActor(Race race, String name, ChangesBuilder commit) {
    return race.actor(name, () -> commit.writeTo(race.dataSource()))
        .mayThrow(LostUpdateException.class);
  }

  static void assertExactlyOneSucceeds(Race race, ChangesBuilder first, ChangesBuilder second)
      throws Exception {
    race.separateServers();
    race.setUp(SampleRows::insertRows);
    Actor<Void> alice = addActor(race, "Alice", first);
    Actor<Void> bob = addActor(race, "Bob", second);

    race.check(
        db -> {
          assertThat(alice.succeeded())
              .withFailMessage(
                  alice.succeeded()
                      ? "Both commits were accepted, although each changes a row that the other is"
                          + " based on."
                      : "Both commits were rejected, so two users must start again. One should"
                          + " succeed.")
              .isNotEqualTo(bob.succeeded());
          ChangesBuilder committed = alice.succeeded() ? first : second;
          DatabaseSnapshot.of(db)
              .assertChanges(
                  "Only the changes of the successful commit should be stored.",
                  committed.getExpectedChanges());
        });
  }

  static void assertStoresChanges(Database db, ChangesBuilder commit) throws SQLException {
    SampleRows.insertRows(db);
    List<SQLException> failures = new ArrayList<>();
    Interceptor recordFailure =
        call -> {
          try {
            return call.proceed();
          } catch (SQLException e) {
            failures.add(e);
            throw e;
          }
        };
    Throwable thrown =
        catchThrowable(() -> commit.writeTo(Interceptor.around(db.dataSource(), recordFailure)));
    assertThat(thrown)
        .withFailMessage(
            "These changes are valid together, but the user cannot save them: %s",
            ExceptionFormatter.formatException(thrown))
        .isNull();
    assertThat(failures)
        .withFailMessage(
            () ->
                "A statement failed, and the commit continued. PostgreSQL rejects the rest of such a transaction: "
                    + ExceptionFormatter.formatException(failures.getFirst()))
        .isEmpty();
    DatabaseSnapshot.of(db)
        .assertChanges("The commit returned normally.", commit.getExpectedChanges());
  }

  static void assertConflict(@Nullable Throwable thrown, String situation) {
    assertThat(thrown)
        .withFailMessage(
            "%s. The caller needs a LostUpdateException, but got %s.",
            situation, ExceptionFormatter.formatException(thrown))
        .isInstanceOf(LostUpdateException.class);
  }

  static void assertVersionsMatchRows(Database db, ChangesBuilder commit) throws SQLException {
    DatabaseSnapshot stored = DatabaseSnapshot.of(db);
    for (DomainObject object : commit.getRemainingObjects()) {
      assertVersion(object, stored.getVersion(object), "The commit has ended");
    }
  }

  static void assertVersion(DomainObject object, long expected, String situation) {
    assertThat(object.getVersion())
        .withFailMessage(
            "%s, so the object for %s should be at version %d, but it is at %d. Its next save %s.",
            situation,
            object,
            expected,
            object.getVersion(),
            object.getVersion() > expected
                ? "could overwrite another user's"
                : "will be rejected for no reason")
        .isEqualTo(expected);
  }
}
