package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertMutualExclusion;
import static course.pessimistic.LockAssertions.assertPropagatesEachFailure;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockManager;
import course.pessimistic.locks.Mode;
import course.pessimistic.locks.ReadWriteLockManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class ReadWriteLockManagerTest {
  private static final long ITEM_ID = 700;

  @Check(step = 1, name = "a reader and a writer are not both granted")
  void readerMeetsWriter(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    assertMutualExclusion(
        race,
        (database, process) ->
            acquireLock(database, createTableLock(process, process == ALICE ? SHARED : EXCLUSIVE)),
        "Bob holds the table exclusively while Alice has it shared, so he can change it while she"
            + " reads it.");
  }

  @Check(step = 1, name = "two writers are not both granted")
  void twoWriters(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    assertMutualExclusion(
        race,
        (database, process) ->
            acquireLock(database, new Lock(process, LockKind.STATE, ITEM_ID, EXCLUSIVE)),
        "Alice and Bob both hold one state exclusively.");
  }

  @Check(step = 1, name = "two readers are both granted")
  void twoReaders(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.separateServers();
    race.setUp(LockFixtures::insertProcesses);
    for (long reader : List.of(ALICE, BOB)) {
      LockAssertions.addRequestActor(
          race,
          reader,
          (database, process) -> acquireLock(database, createTableLock(process, SHARED)));
    }

    race.check(
        db ->
            LockAssertions.assertLocks(
                LockFixtures.findLocks(db),
                "Readers must not exclude each other.",
                createTableLock(ALICE, SHARED),
                createTableLock(BOB, SHARED)));
  }

  @Check(
      step = 1,
      name = "in each kind, exclusive conflicts with both modes and a denial changes nothing")
  void exclusiveConflictsWithBothModes(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    for (LockKind kind : LockKind.values()) {
      assertConflict(db, new Lock(ALICE, kind, ITEM_ID, SHARED), EXCLUSIVE);
      assertConflict(db, new Lock(ALICE, kind, ITEM_ID, EXCLUSIVE), SHARED);
      assertConflict(db, new Lock(ALICE, kind, ITEM_ID, EXCLUSIVE), EXCLUSIVE);
    }
  }

  @Check(step = 1, name = "another item, or the same id in another kind, is free")
  void otherItemsAndKindsDoNotConflict(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, createTableLock(ALICE, EXCLUSIVE));

    for (Lock unrelated :
        List.of(
            new Lock(BOB, LockKind.TABLE, ITEM_ID + 1, EXCLUSIVE),
            new Lock(BOB, LockKind.LAYER, ITEM_ID, EXCLUSIVE))) {
      assertGranted(
          () -> acquireLock(db.dataSource(), unrelated),
          "Because of Alice's lock on table 700, Bob is denied " + unrelated + ".");
    }
  }

  @Check(step = 1, name = "every holder is checked, unless its lock does not overlap")
  void checksEveryOverlappingHolder(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(
        db, createAreaLock(ALICE, 0, EXCLUSIVE), createAreaLock(BOB, 10, EXCLUSIVE));
    LockManager manager = new ReadWriteLockManager(db.dataSource());

    assertDenied(
        BOB,
        () ->
            manager.acquire(createAreaLock(CAROL, 10, EXCLUSIVE), held -> held.processId() == BOB),
        "Alice's lock is elsewhere, but Bob's overlaps, and Carol was still granted the lock.");
    assertGranted(
        () -> manager.acquire(createAreaLock(CAROL, 20, EXCLUSIVE), held -> false),
        "No held lock overlaps Carol's area, yet she was denied.");
  }

  @Check(step = 1, name = "a reader's release races with a writer's request")
  void releaseMeetsRequest(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.separateServers();
    race.setUp(db -> insertProcessesAndLocks(db, createTableLock(ALICE, SHARED)));
    race.actor(
        "Alice",
        () -> LockFixtures.createLocks(race.dataSource()).release(createTableLock(ALICE, SHARED)));
    Actor<Void> bob =
        LockAssertions.addRequestActor(
            race,
            BOB,
            (database, process) -> acquireLock(database, createTableLock(process, EXCLUSIVE)));

    race.check(
        db -> {
          if (!bob.succeeded()) {
            assertGranted(
                () -> acquireLock(db.dataSource(), createTableLock(BOB, EXCLUSIVE)),
                "Alice has released her lock, and Bob is denied again.");
          }
          LockAssertions.assertLocks(
              LockFixtures.findLocks(db),
              "Bob should be the only holder.",
              createTableLock(BOB, EXCLUSIVE));
        });
  }

  @Check(step = 1, name = "a database failure is not a denial")
  void failureIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    assertPropagatesEachFailure(
        race, (database, process) -> acquireLock(database, createTableLock(process, EXCLUSIVE)));
  }

  @Check(step = 2, name = "the only reader can promote")
  void soleReaderCanPromote(Database db) throws Exception {
    insertProcessesAndLocks(db, createTableLock(ALICE, SHARED));

    assertGranted(
        () -> acquireLock(db.dataSource(), createTableLock(ALICE, EXCLUSIVE)),
        "Alice is the only reader, and her own lock prevents her promotion.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice was granted an exclusive lock, but others can still acquire shared ones.",
        createTableLock(ALICE, EXCLUSIVE));
  }

  @Check(step = 2, name = "one of two readers cannot promote, and stays a reader")
  void deniedPromotionKeepsSharedLock(Database db) throws Exception {
    insertProcessesAndLocks(db, createTableLock(ALICE, SHARED), createTableLock(BOB, SHARED));

    assertDenied(
        BOB,
        () -> acquireLock(db.dataSource(), createTableLock(ALICE, EXCLUSIVE)),
        "Alice was promoted while Bob is still reading.");
    assertDenied(
        ALICE,
        () -> acquireLock(db.dataSource(), createTableLock(BOB, EXCLUSIVE)),
        "Bob was promoted while Alice is still reading.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "A denied promotion must leave both shared locks unchanged.",
        createTableLock(ALICE, SHARED),
        createTableLock(BOB, SHARED));
  }

  @Check(step = 2, name = "a repeated request adds no row and demotes no lock")
  void repeatedAcquireChangesNothing(Database db) throws Exception {
    Lock shared = createAreaLock(ALICE, 0, SHARED);
    Lock exclusive = createAreaLock(ALICE, 10, EXCLUSIVE);
    insertProcessesAndLocks(db, shared, exclusive);

    for (Lock repeated : List.of(shared, exclusive, exclusive.as(SHARED))) {
      assertGranted(
          () -> acquireLock(db.dataSource(), repeated),
          "Because of her own locks, Alice is denied " + repeated + ".");
      LockAssertions.assertLocks(
          LockFixtures.findLocks(db),
          "Requesting " + repeated + " changed what Alice holds.",
          shared,
          exclusive);
    }
  }

  @Check(step = 2, name = "each area of one process is a lock of its own")
  void eachAreaIsSeparateLock(Database db) throws Exception {
    insertProcessesAndLocks(db, createAreaLock(ALICE, 0, SHARED));

    assertGranted(
        () -> acquireLock(db.dataSource(), createAreaLock(ALICE, 10, EXCLUSIVE)),
        "Because of her first area, Alice is denied a second.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice should now hold both areas, each in its own mode.",
        createAreaLock(ALICE, 0, SHARED),
        createAreaLock(ALICE, 10, EXCLUSIVE));
  }

  @Check(step = 2, name = "two readers promote concurrently")
  void twoPromote(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.separateServers();
    race.setUp(
        db ->
            insertProcessesAndLocks(
                db, createTableLock(ALICE, SHARED), createTableLock(BOB, SHARED)));
    LockAssertions.LockRequest promote =
        (database, process) -> acquireLock(database, createTableLock(process, EXCLUSIVE));
    List<Actor<Void>> readers =
        List.of(
            LockAssertions.addRequestActor(race, ALICE, promote),
            LockAssertions.addRequestActor(race, BOB, promote));

    race.check(
        db -> {
          assertThat(readers)
              .withFailMessage(
                  "One of them was promoted, although the other never stopped reading.")
              .noneMatch(Actor::succeeded);
          LockAssertions.assertLocks(
              LockFixtures.findLocks(db),
              "Both were denied, so both must still be readers.",
              createTableLock(ALICE, SHARED),
              createTableLock(BOB, SHARED));
        });
  }

  @Check(step = 2, name = "a promotion races with a new reader")
  void promotionMeetsReader(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(db -> insertProcessesAndLocks(db, createTableLock(ALICE, SHARED)));
    assertMutualExclusion(
        race,
        (database, process) ->
            acquireLock(database, createTableLock(process, process == ALICE ? EXCLUSIVE : SHARED)),
        "Alice was promoted to an exclusive lock, but Bob was granted a shared lock too.");
  }

  @Check(step = 2, name = "a promotion races with a writer")
  void promotionRacesWithWriter(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(db -> insertProcessesAndLocks(db, createTableLock(ALICE, SHARED)));
    LockAssertions.LockRequest write =
        (database, process) -> acquireLock(database, createTableLock(process, EXCLUSIVE));
    LockAssertions.assertHolderKeepsLock(
        race,
        write,
        write,
        "Bob can change the table that Alice is reading: her promotion released her shared lock.");
  }

  @Check(step = 2, name = "a repeated request races with a reader")
  void repeatedAcquireRacesWithReader(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(db -> insertProcessesAndLocks(db, createTableLock(ALICE, EXCLUSIVE)));
    LockAssertions.assertHolderKeepsLock(
        race,
        (database, process) -> acquireLock(database, createTableLock(process, EXCLUSIVE)),
        (database, process) -> acquireLock(database, createTableLock(process, SHARED)),
        "Alice lost her exclusive lock to Bob just by requesting it again.");
  }

  @Check(step = 2, name = "a promotion that fails keeps the lock")
  void failedPromotionKeepsLock(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(db -> insertProcessesAndLocks(db, createTableLock(ALICE, SHARED)));
    assertPropagatesEachFailure(
        race, (database, process) -> acquireLock(database, createTableLock(process, EXCLUSIVE)));

    race.check(
        db ->
            assertDenied(
                ALICE,
                () -> acquireLock(db.dataSource(), createTableLock(BOB, EXCLUSIVE)),
                "Alice is still reading, but her failed promotion released her shared lock."));
  }

  @Check(step = 2, name = "promoting one area changes no other lock")
  void promotesOnlyRequestedArea(Database db) throws Exception {
    Lock promoted = createAreaLock(ALICE, 0, EXCLUSIVE);
    Lock otherArea = createAreaLock(ALICE, 10, SHARED);
    Lock wholeLayer = new Lock(ALICE, LockKind.LAYER, ITEM_ID, SHARED);
    Lock bobsLock = createAreaLock(BOB, 10, SHARED);
    insertProcessesAndLocks(db, promoted.as(SHARED), otherArea, wholeLayer, bobsLock);

    assertGranted(
        () ->
            LockFixtures.createLocks(db.dataSource())
                .acquire(promoted, held -> held.processId() == ALICE),
        "Bob's area is elsewhere, yet Alice cannot promote hers.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice promoted only the first of her areas.",
        promoted,
        otherArea,
        wholeLayer,
        bobsLock);
  }

  private static void assertConflict(Database db, Lock held, Mode mode) throws Exception {
    Lock requested = new Lock(BOB, held.kind(), held.itemId(), mode);
    assertGranted(
        () -> acquireLock(db.dataSource(), held),
        "Nobody holds anything, yet Alice cannot have " + held + ".");
    assertDenied(
        ALICE,
        () -> acquireLock(db.dataSource(), requested),
        "Bob got " + requested + " while Alice has " + held + ".");
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db), "Bob's denied request must leave only Alice's lock.", held);
    LockFixtures.createLocks(db.dataSource()).release(held);
  }

  private static void insertProcessesAndLocks(Database db, Lock... locks) throws SQLException {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, locks);
  }

  private static void acquireLock(DataSource database, Lock requested) throws Exception {
    LockFixtures.createLocks(database).acquire(requested);
  }

  private static Lock createTableLock(long processId, Mode mode) {
    return new Lock(processId, LockKind.TABLE, ITEM_ID, mode);
  }

  private static Lock createAreaLock(long processId, int x, Mode mode) {
    return new Lock(
        processId, LockKind.LAYER, ITEM_ID, mode, Optional.of(new Area(x, 0, x + 5, 5)));
  }
}
