package course.optimistic;

import static course.optimistic.ConflictAssertions.assertLastChangedBy;
import static course.optimistic.ConflictAssertions.assertVersion;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ALAN;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.MARY;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Race.Action;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;

@Exercise
class PersonRDGHiddenTest {
  @Check(step = 1, name = "a copy whose version is higher than the row's is stale too")
  void rejectsVersionHigherThanStored(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    PersonRDG higherVersionCopy = ALAN.withSavedValue(PHONE, "555-0199").toGateway();

    TestUser.createBob(db.dataSource())
        .assertConflict(
            higherVersionCopy::update,
            "A form with a version that the row has never had was accepted.");

    ALAN.assertStored(db, "A rejected save changed the row.");
  }

  @Check(step = 1, name = "a save needs exactly the row's version, whoever saved last")
  void updateRequiresEqualVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    TestUser bob = TestUser.createBob(db.dataSource());
    bob.runInTransaction(ALAN.toGateway()::update);
    PersonRow saved = ALAN.withVersion(ALAN.version() + 1);
    ALAN.assertLastChangedBy(bob, db);
    for (long version : List.of(ALAN.version(), 0L, -1L, saved.version() + (1L << 32))) {
      PersonRDG copy = ALAN.withVersion(version).toEditedGateway(PHONE, "555-0199");
      bob.assertConflict(
          copy::update,
          "Bob's last save made version %d, and his copy at version %d overwrote it."
              .formatted(saved.version(), version));
      assertThat(copy.getDetails().phone())
          .withFailMessage("The conflict replaced what Bob had typed by %s.", copy.getDetails())
          .isEqualTo("555-0199");
    }
    saved.assertStored(db, "A rejected save changed the row.");
  }

  @Check(step = 1, name = "a save stores any text in every column, for any id")
  void updateStoresSpecialText(Database db) throws Exception {
    PersonRow row = new PersonRow(ALAN.id() + (1L << 32), ALAN.version(), MARY.details());
    PersonRow.insertRows(db, ALAN, row);
    TestUser user =
        new TestUser(db.dataSource(), new Stamp("o'hara", Instant.parse("2001-02-03T04:05:06Z")));
    user.assertNoConflict(
        new PersonRDG(row.id(), row.version(), PersonRow.SPECIAL_TEXT)::update,
        "A current copy was rejected.");
    new PersonRow(row.id(), row.version() + 1, PersonRow.SPECIAL_TEXT)
        .assertStored(db, "The save did not store the text as it was typed.");
    row.assertLastChangedBy(user, db);
    ALAN.assertStored(db, "Saving one person changed another.");
  }

  @Check(step = 1, name = "no outcome of a save or a finder ends the caller's transaction")
  void updateAndFindersKeepTransactionOpen(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    TestUser bob = TestUser.createBob(db.dataSource());
    bob.assertKeepsTransactionOpen(db, "a save", () -> ALAN.toGateway().update());
    bob.assertKeepsTransactionOpen(db, "a stale save", ALAN.withVersion(1).toGateway()::update);
    bob.assertKeepsTransactionOpen(db, "a save of a deleted person", MARY.toGateway()::update);
    bob.assertKeepsTransactionOpen(db, "a call of find", () -> PersonRDG.find(ALAN.id()));
    bob.assertKeepsTransactionOpen(db, "a call of findAll", PersonRDG::findAll);
  }

  @Check(step = 2, name = "versions can exceed the range of an int")
  void supportsVersionsBeyondIntRange(Database db) throws Exception {
    PersonRow maxIntVersionRow = new PersonRow(MARY.id(), Integer.MAX_VALUE, MARY.details());
    PersonRow.insertRows(db, maxIntVersionRow);
    TestUser bob = TestUser.createBob(db.dataSource());
    PersonRDG copy = maxIntVersionRow.toGateway();

    bob.runInTransaction(copy::update);

    bob.assertNoConflict(
        copy::update, "Past version " + Integer.MAX_VALUE + ", nobody can save the row.");
  }

  @Check(
      step = 2,
      name =
          "a copy can be saved twice in one transaction, and keeps its version when it is deleted meanwhile")
  void tracksVersionWithinOneTransaction(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    TestUser bob = TestUser.createBob(db.dataSource());
    PersonRDG copy = ALAN.toGateway();
    bob.assertNoConflict(
        () -> {
          copy.update();
          copy.update();
        },
        "Bob's second save conflicts with his own first.");
    ALAN.commitDelete(db);
    bob.assertConflict(
        copy::update, "Alan had been deleted, and Bob was told that his save worked.");
    assertVersion(copy, ALAN.version() + 2, "After two saves and a conflict");
  }

  @Check(step = 2, name = "whichever statement of a save fails, the copy keeps its version")
  void keepsVersionAfterEachFailure(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    race.failEachCall(CallKind.EXECUTE);
    PersonRDG copy = ALAN.toGateway();
    Actor<Void> bob =
        race.actor(
            "Bob", () -> TestUser.createBob(race.dataSource()).runInTransaction(copy::update));
    race.check(
        db ->
            assertVersion(
                copy,
                ALAN.version() + (bob.succeeded() ? 1 : 0),
                bob.succeeded() ? "After a save" : "After a failed save"));
  }

  @Check(step = 2, name = "two concurrent inserts of the same text each get their own row")
  void concurrentInsertsGetDistinctIds(Race race) throws Exception {
    race.separateServers();
    List<Actor<String>> actors = new ArrayList<>();
    for (String name : List.of("Alice", "Bob")) {
      TestUser user = TestUser.createBob(race.dataSource());
      actors.add(
          race.actor(
              name,
              () ->
                  user.callInTransaction(
                      () -> "row " + PersonRDG.insert(PersonRow.SPECIAL_TEXT).getId())));
    }
    race.check(
        db -> {
          List<String> returned = actors.stream().map(Actor::result).toList();
          List<PersonRow> rows = PersonRow.readRows(db);
          List<String> stored = rows.stream().map(row -> "row " + row.id()).toList();
          assertThat(returned)
              .withFailMessage("The inserts added %s, but returned copies of %s.", stored, returned)
              .containsExactlyInAnyOrderElementsOf(stored);
          assertThat(rows)
              .withFailMessage("The inserts did not store the text as it was typed: %s", rows)
              .allMatch(row -> row.details().equals(PersonRow.SPECIAL_TEXT));
        });
  }

  @Check(step = 2, name = "a failure of an insert or a finder is reported, and leaves nothing open")
  void insertAndFindersPropagateFailures(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    TestUser.createAlice(race.dataSource())
        .assertPropagatesEachFailure(
            race,
            () -> {
              PersonRDG.insert(MARY.details());
              PersonRDG.find(ALAN.id());
              PersonRDG.findAll();
            });
  }

  @Check(step = 2, name = "an insert does not end the caller's transaction")
  void insertKeepsTransactionOpen(Database db) throws Exception {
    TestUser.createBob(db.dataSource())
        .assertKeepsTransactionOpen(db, "an insert", () -> PersonRDG.insert(MARY.details()));
  }

  @Check(
      step = 2,
      name = "each call of a finder reads the row again, with its 64-bit id and version")
  void findersReturnNewCopies(Database db) throws Exception {
    PersonRow row = new PersonRow(1L << 33, 1L << 34, PersonRow.SPECIAL_TEXT);
    PersonRow.insertRows(db, row);
    TestUser bob = TestUser.createBob(db.dataSource());
    bob.runInTransaction(() -> PersonRDG.find(row.id()));
    bob.runInTransaction(PersonRDG::findAll);
    PersonRow changed = row.commitChange(db, PHONE, "555-0199");
    List<PersonRow> found =
        bob.callInTransaction(
            () ->
                Stream.concat(PersonRDG.find(row.id()).stream(), PersonRDG.findAll().stream())
                    .map(PersonRow::of)
                    .toList());
    assertThat(found)
        .withFailMessage("The row is %s, but find and findAll returned %s.", changed, found)
        .containsExactly(changed, changed);
  }

  @Check(step = 3, name = "no outcome of a delete ends the caller's transaction or hides a failure")
  void deleteKeepsTransactionOpen(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    TestUser bob = TestUser.createBob(db.dataSource());
    bob.assertKeepsTransactionOpen(db, "a delete", ALAN.toGateway()::delete);
    bob.assertKeepsTransactionOpen(db, "a stale delete", ALAN.withVersion(1).toGateway()::delete);
    bob.assertKeepsTransactionOpen(db, "a second delete", MARY.toGateway()::delete);
    bob.assertPropagatesSqlException(ALAN.toGateway()::delete);
  }

  @Check(
      step = 3,
      name = "a delete depends on the version alone, not on the values or the last user")
  void deleteComparesOnlyVersion(Database db) throws Exception {
    List<PersonRow> neighbours =
        Stream.of(EDNA, MARY).map(row -> row.withVersion(ALAN.version() + 1)).toList();
    PersonRow.insertRows(db, neighbours.getFirst(), ALAN, neighbours.getLast());
    TestUser bob = TestUser.createBob(db.dataSource());
    bob.runInTransaction(ALAN.toGateway()::update);
    bob.assertConflict(
        ALAN.toGateway()::delete, "Bob saved in one tab, and an older tab of his deleted the row.");
    bob.assertNoConflict(
        new PersonRDG(ALAN.id(), ALAN.version() + 1, Details.BLANK)::delete,
        "A copy with the current version and edited details could not be deleted.");
    assertThat(PersonRow.readRows(db))
        .as("The other rows, which have the same version")
        .isEqualTo(neighbours);
  }

  @Check(step = 3, name = "of two concurrent deletes, exactly one succeeds")
  void deleteAgainstDelete(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    Actor<Void> alice =
        addWriteActor(
            race, "Alice", TestUser.createAlice(race.dataSource()), ALAN.toGateway()::delete);
    Actor<Void> bob =
        addWriteActor(race, "Bob", TestUser.createBob(race.dataSource()), ALAN.toGateway()::delete);
    race.check(
        db ->
            assertThat(alice.succeeded())
                .withFailMessage(
                    "One row was deleted, but both users were %s.",
                    alice.succeeded() ? "told that they deleted it" : "rejected")
                .isNotEqualTo(bob.succeeded()));
  }

  @Check(step = 4, name = "the rejected one of two concurrent saves is told who saved")
  void rejectedSaveNamesConcurrentWriter(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    TestUser aliceUser = TestUser.createAlice(race.dataSource());
    TestUser bobUser = TestUser.createBob(race.dataSource());
    Actor<Void> alice = addWriteActor(race, "Alice", aliceUser, ALAN.toGateway()::update);
    Actor<Void> bob = addWriteActor(race, "Bob", bobUser, ALAN.toGateway()::update);
    race.check(
        db -> {
          alice.failure().ifPresent(e -> assertLastChangedBy(bobUser, (LostUpdateException) e));
          bob.failure().ifPresent(e -> assertLastChangedBy(aliceUser, (LostUpdateException) e));
        });
  }

  @Check(step = 4, name = "a conflict reports the last change for any difference in version")
  void reportsLastChangeForAnyVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN, MARY);
    TestUser bob = TestUser.createBob(db.dataSource());
    bob.runInTransaction(ALAN.toGateway()::update);
    for (long version : List.of(ALAN.version() - 5, ALAN.version() + 5)) {
      PersonRDG copy = ALAN.withVersion(version).toGateway();
      for (Action write : List.<Action>of(copy::update, copy::delete)) {
        assertLastChangedBy(
            bob, bob.withTime(Instant.EPOCH).assertConflict(write, "A stale copy was accepted."));
      }
    }
  }

  @Check(step = 4, name = "a failure to read the cause of a rejected delete is reported")
  void staleDeletePropagatesFailures(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    TestUser.createAlice(race.dataSource())
        .assertPropagatesEachFailure(race, ALAN.withVersion(1).toGateway()::delete);
  }

  private static Actor<Void> addWriteActor(Race race, String name, TestUser user, Action write) {
    return race.actor(name, () -> user.runInTransaction(write)).mayThrow(LostUpdateException.class);
  }
}
