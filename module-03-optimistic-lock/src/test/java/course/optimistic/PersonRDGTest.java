package course.optimistic;

import static course.optimistic.ConflictAssertions.assertLastChangedBy;
import static course.optimistic.ConflictAssertions.assertReportsDeletion;
import static course.optimistic.ConflictAssertions.assertVersion;
import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.GRACE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Race.Action;
import lockstep.race.db.Database;

@Exercise
class PersonRDGTest {
  @Check(step = 1, name = "of two saves from the same version, one is rejected")
  void twoSaves(Race race) throws Exception {
    race.separateServers();
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    Actor<Void> alice =
        addUpdateActor(race, "Alice", TestUser.createAlice(race.dataSource()), LAST_NAME, "King");
    Actor<Void> bob =
        addUpdateActor(race, "Bob", TestUser.createBob(race.dataSource()), PHONE, "555-0199");

    race.check(
        db -> {
          assertThat(alice.succeeded() || bob.succeeded())
              .withFailMessage("Both saves were rejected, although one of them came first.")
              .isTrue();
          Details stored = ADA.findStored(db).orElseThrow().details();
          assertStoredIfSucceeded(alice, LAST_NAME, "King", stored);
          assertStoredIfSucceeded(bob, PHONE, "555-0199", stored);
        });
  }

  @Check(step = 1, name = "a save writes its own row, stamps it and increments its version by one")
  void updateWritesRowAndIncrementsVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    TestUser alice = TestUser.createAlice(db.dataSource());
    PersonRDG copy = ADA.toGateway();
    copy.setDetails(EDNA.details());

    alice.assertNoConflict(
        copy::update, "Alice's save was rejected, although nobody else had saved.");

    new PersonRow(ADA.id(), ADA.version() + 1, EDNA.details())
        .assertStored(db, "The save did not store Alice's values with the next version.");
    ADA.assertLastChangedBy(alice, db);
    GRACE.assertStored(db, "Saving Ada changed Grace.");
  }

  @Check(
      step = 1,
      name = "a stale copy is rejected and writes nothing, at version 0 as at any other")
  void staleUpdateIsRejected(Database db) throws Exception {
    for (PersonRow original : List.of(ADA, new PersonRow(GRACE.id(), 0, GRACE.details()))) {
      PersonRow.insertRows(db, original);
      PersonRow newer = original.commitChange(db, PHONE, "555-0199");

      TestUser.createAlice(db.dataSource())
          .assertConflict(
              original.toEditedGateway(LAST_NAME, "King")::update,
              "Alice read version %d, the row was at %d, and her save was not rejected."
                  .formatted(original.version(), newer.version()));

      newer.assertStored(db, "Alice's save was rejected, but it changed the row.");
    }
  }

  @Check(step = 1, name = "a change that was undone again still makes older copies stale")
  void revertedChangeStillMakesCopyStale(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    ADA.commitChange(db, PHONE, "555-0199").commitChange(db, PHONE, ADA.details().phone());

    TestUser.createAlice(db.dataSource())
        .assertConflict(
            ADA.toGateway()::update,
            "Another user changed the number and then restored it. Alice saw neither change, and"
                + " her save was accepted.");
  }

  @Check(step = 1, name = "saving the same values is not a conflict")
  void updateWithSameValuesSucceeds(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    TestUser.createAlice(db.dataSource())
        .assertNoConflict(
            ADA.toGateway()::update,
            "Alice pressed Save without typing, and was told of a conflict, although nobody else"
                + " had saved.");

    ADA.withSavedValue(PHONE, ADA.details().phone())
        .assertStored(db, "Every save must increment the version.");
  }

  @Check(step = 1, name = "a save does not recreate a deleted person")
  void updateDoesNotRecreateDeletedRow(Database db) throws Exception {
    TestUser.createAlice(db.dataSource())
        .assertConflict(
            ADA.toGateway()::update,
            "Ada had been deleted, and Alice was told that her save worked.");

    assertThat(ADA.findStored(db))
        .withFailMessage("Ada was deleted, and the save inserted her again.")
        .isEmpty();
  }

  @Check(step = 1, name = "neither a save nor a conflict ends the caller's transaction")
  void updateDoesNotEndCallerTransaction(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    TestUser alice = TestUser.createAlice(db.dataSource());

    try (Transaction neverCommitted = alice.beginTransaction()) {
      ADA.toEditedGateway(LAST_NAME, "King").update();
    }
    ADA.assertStored(db, "The request was rolled back, but its save remains.");

    alice.assertConflict(
        () -> {
          GRACE.toEditedGateway(PHONE, "555-0199").update();
          EDNA.toGateway().update();
        },
        "Edna had been deleted, and Alice was told that her save worked.");
    GRACE
        .withSavedValue(PHONE, "555-0199")
        .assertStored(db, "A conflict rolled back the request's earlier save.");
  }

  @Check(step = 1, name = "a database failure is not reported as a conflict")
  void saveFails(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));

    TestUser.createAlice(race.dataSource())
        .assertPropagatesEachFailure(race, ADA.toGateway()::update);
  }

  @Check(step = 1, name = "nothing stays open, whether a row is found, missing or rejected")
  void noLeaks(Race race) throws Exception {
    race.forbidLeaks();
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    TestUser alice = TestUser.createAlice(race.dataSource());
    race.actor(
        "Alice",
        () -> {
          alice.callInTransaction(() -> PersonRDG.find(GRACE.id()));
          alice.runInTransaction(() -> PersonRDG.find(ADA.id()).orElseThrow().update());
          alice.catchException(LostUpdateException.class, ADA.toGateway()::update);
        });
  }

  @Check(step = 2, name = "a copy that was rejected is rejected again")
  void rejectedCopyIsRejectedAgain(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    ADA.commitChange(db, PHONE, "555-0199");
    TestUser alice = TestUser.createAlice(db.dataSource());
    PersonRDG stale = ADA.toEditedGateway(LAST_NAME, "King");

    alice.assertConflict(stale::update, "Alice overwrote a new number that she never saw.");

    alice.assertConflict(
        stale::update,
        "Alice was rejected, pressed Save again, and overwrote the number that she never saw.");
    assertVersion(stale, ADA.version(), "After a conflict");
  }

  @Check(step = 2, name = "a copy can be saved twice in a row")
  void copyCanBeUpdatedTwice(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    TestUser alice = TestUser.createAlice(db.dataSource());
    PersonRDG copy = ADA.toGateway();

    alice.runInTransaction(copy::update);

    alice.assertNoConflict(copy::update, "Alice's second save conflicts with her own first.");
    assertVersion(copy, ADA.version() + 2, "After two saves");
  }

  @Check(step = 2, name = "a save can be repeated after a database failure")
  void failedUpdateCanBeRepeated(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    TestUser alice = TestUser.createAlice(db.dataSource());
    PersonRDG copy = ADA.toGateway();

    alice.assertPropagatesSqlException(copy::update);

    assertVersion(copy, ADA.version(), "After several saves that the database failed");
    alice.assertNoConflict(
        copy::update, "Alice tried again, and was rejected although nobody had saved.");
  }

  @Check(step = 2, name = "the finders' copies have the stored versions")
  void findersReturnStoredVersions(Database db) throws Exception {
    PersonRow.insertRows(db, EDNA, ADA);
    TestUser alice = TestUser.createAlice(db.dataSource());

    List<PersonRow> found =
        alice.callInTransaction(PersonRDG::findAll).stream().map(PersonRow::of).toList();
    Optional<PersonRow> foundById =
        alice.callInTransaction(() -> PersonRDG.find(EDNA.id())).map(PersonRow::of);

    assertThat(found).withFailMessage("findAll returned %s.", found).containsExactly(ADA, EDNA);
    assertThat(foundById)
        .withFailMessage("The row is %s, but find returned %s.", EDNA, foundById)
        .contains(EDNA);
  }

  @Check(step = 2, name = "a new person can be saved without being read again")
  void insertedCopyCanBeUpdated(Database db) throws Exception {
    TestUser alice = TestUser.createAlice(db.dataSource());

    PersonRDG copy = alice.callInTransaction(() -> PersonRDG.insert(EDNA.details()));

    PersonRow inserted = new PersonRow(copy.getId(), copy.getVersion(), EDNA.details());
    inserted.assertStored(
        db, "The new row and its copy disagree, so the first edit would be rejected.");
    inserted.assertLastChangedBy(alice, db);
    alice.assertNoConflict(copy::update, "The first edit of a new person was rejected.");
  }

  @Check(step = 2, name = "an insert stays inside the caller's transaction")
  void insertJoinsCallerTransaction(Database db) throws Exception {
    try (Transaction neverCommitted = TestUser.createAlice(db.dataSource()).beginTransaction()) {
      PersonRDG.insert(EDNA.details());
    }

    assertThat(PersonRow.readRows(db))
        .withFailMessage("The request was rolled back, but Edna is in the directory.")
        .isEmpty();
  }

  @Check(step = 3, name = "a stale copy cannot delete the row")
  void staleDeleteIsRejected(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    PersonRow newer = ADA.commitChange(db, PHONE, "555-0199");

    TestUser.createBob(db.dataSource())
        .assertConflict(
            ADA.toGateway()::delete,
            "Bob deleted Ada because her number was wrong. Somebody had just corrected it, and he"
                + " was not told.");

    newer.assertStored(db, "Bob's delete was rejected, but it changed the row.");
  }

  @Check(step = 3, name = "a delete removes its own row, once, in the caller's transaction")
  void deleteRemovesOnlyItsRowOnce(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    TestUser bob = TestUser.createBob(db.dataSource());
    try (Transaction neverCommitted = bob.beginTransaction()) {
      ADA.toGateway().delete();
    }
    ADA.assertStored(db, "The request was rolled back, but its delete remains.");

    bob.assertNoConflict(
        ADA.toGateway()::delete, "Bob's delete was rejected, although nobody had saved.");

    assertThat(ADA.findStored(db)).withFailMessage("Ada was deleted and is still there.").isEmpty();
    GRACE.assertStored(db, "Deleting Ada changed Grace.");
    bob.assertConflict(
        ADA.toGateway()::delete, "Ada was already deleted, and a second delete reported success.");
  }

  @Check(step = 3, name = "a database failure during a delete is reported, and leaves nothing open")
  void deleteFails(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));

    TestUser.createAlice(race.dataSource())
        .assertPropagatesEachFailure(race, ADA.toGateway()::delete);
  }

  @Check(step = 3, name = "of a save and a delete from the same version, exactly one happens")
  void saveAgainstDelete(Race race) throws Exception {
    List<Actor<Void>> actors = addUpdateAndDeleteActors(race);

    race.check(
        db -> {
          boolean saved = actors.getFirst().succeeded();
          assertThat(actors.getLast().succeeded())
              .withFailMessage(
                  saved
                      ? "Alice's save was accepted, and so was Bob's delete, which never saw it."
                      : "Both were rejected, although one of them came first.")
              .isNotEqualTo(saved);
        });
  }

  @Check(step = 3, name = "a delete needs exactly the row's version, not a higher one or 0")
  void deleteRequiresEqualVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    for (long version : List.of(ADA.version() + 1, 0L, -1L, ADA.version() + (1L << 32))) {
      TestUser.createBob(db.dataSource())
          .assertConflict(
              new PersonRDG(ADA.id(), version, ADA.details())::delete,
              "Ada is at version %d, and a copy at version %d deleted her. Only an equal version shows that Bob has seen the row."
                  .formatted(ADA.version(), version));
      ADA.assertStored(db, "Bob's delete was rejected, but it changed the row.");
    }
  }

  @Check(step = 4, name = "a conflict reports who changed the row last, and when")
  void conflictReportsLastChange(Database db) throws Exception {
    PersonRow.insertRows(db, GRACE, EDNA);
    TestUser bob = TestUser.createBob(db.dataSource());
    TestUser alice = TestUser.createAlice(db.dataSource());
    bob.runInTransaction(EDNA.toGateway()::update);

    for (Action write : List.<Action>of(EDNA.toGateway()::update, EDNA.toGateway()::delete)) {
      assertLastChangedBy(
          bob, alice.assertConflict(write, "Alice overwrote Bob's save, which she never saw."));
    }
  }

  @Check(step = 4, name = "a conflict reports that the row was deleted")
  void conflictReportsDeletedRow(Database db) throws Exception {
    PersonRow.insertRows(db, GRACE);
    TestUser alice = TestUser.createAlice(db.dataSource());

    for (Action write : List.<Action>of(ADA.toGateway()::update, ADA.toGateway()::delete)) {
      assertReportsDeletion(
          alice.assertConflict(write, "Ada had been deleted, and Alice was not told."));
    }
  }

  @Check(step = 4, name = "the rejected one of two concurrent writers is told what the other did")
  void loserIsTold(Race race) throws Exception {
    List<Actor<Void>> actors = addUpdateAndDeleteActors(race);
    TestUser alice = TestUser.createAlice(race.dataSource());

    race.check(
        db -> {
          actors
              .getFirst()
              .failure()
              .ifPresent(e -> assertReportsDeletion((LostUpdateException) e));
          actors
              .getLast()
              .failure()
              .ifPresent(e -> assertLastChangedBy(alice, (LostUpdateException) e));
        });
  }

  @Check(step = 4, name = "a failure to read the cause of a conflict is not reported as a deletion")
  void explanationFails(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA.withSavedValue(PHONE, "555-0199")));

    TestUser.createAlice(race.dataSource())
        .assertPropagatesEachFailure(race, ADA.toGateway()::update);
  }

  private static Actor<Void> addUpdateActor(
      Race race, String name, TestUser user, Field field, String value) {
    return addWriteActor(race, name, user, ADA.toEditedGateway(field, value)::update);
  }

  private static List<Actor<Void>> addUpdateAndDeleteActors(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    return List.of(
        addUpdateActor(race, "Alice", TestUser.createAlice(race.dataSource()), LAST_NAME, "King"),
        addWriteActor(race, "Bob", TestUser.createBob(race.dataSource()), ADA.toGateway()::delete));
  }

  private static Actor<Void> addWriteActor(Race race, String name, TestUser user, Action write) {
    Action request =
        () -> {
          race.note("has read version " + ADA.version());
          user.runInTransaction(write);
        };
    return race.actor(name, request).mayThrow(LostUpdateException.class);
  }

  private static void assertStoredIfSucceeded(
      Actor<Void> user, Field field, String submittedValue, Details stored) {
    if (user.succeeded()) {
      assertThat(stored.get(field))
          .withFailMessage(
              "%s was told that \"%s\" was saved, but it is gone.\nThe row is now %s.",
              user.name(), submittedValue, stored)
          .isEqualTo(submittedValue);
    }
  }
}
