package course.pessimistic;

import static course.pessimistic.LockAssertions.addRequestActor;
import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertMutualExclusion;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Mode;
import java.util.List;
import java.util.Optional;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;

@Exercise
class ReadWriteLockManagerHiddenTest {
  private static final long ITEM_ID = 6_000_000_001L;

  @Check(step = 1, name = "a reader and a writer of a version are not both granted")
  void objectLocks(Race race) throws Exception {
    assertNotBothGranted(
        race,
        new Lock(ALICE, LockKind.OBJECT, 9_001, EXCLUSIVE),
        new Lock(BOB, LockKind.OBJECT, 9_001, SHARED),
        "Alice holds the version exclusively while Bob has it shared.");
  }

  @Check(step = 1, name = "two writers of overlapping areas are not both granted")
  void layerLocks(Race race) throws Exception {
    assertNotBothGranted(
        race,
        createAreaLock(ALICE, 0, EXCLUSIVE),
        createAreaLock(BOB, 2, EXCLUSIVE),
        "Alice and Bob both hold the intersection of their areas.");
  }

  @Check(step = 1, name = "one server grants concurrent requests that do not conflict")
  void oneServerGrantsDisjointAreas(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    Locks locks = LockFixtures.createLocks(race.dataSource());
    Lock alicesLock = createAreaLock(ALICE, 0, EXCLUSIVE);
    Lock bobsLock = createAreaLock(BOB, 10, EXCLUSIVE);
    addRequestActor(race, ALICE, (database, process) -> locks.acquire(alicesLock, held -> false));
    addRequestActor(race, BOB, (database, process) -> locks.acquire(bobsLock, held -> false));

    race.check(
        db ->
            assertLocks(
                LockFixtures.findLocks(db),
                "The areas do not overlap, so each user must get theirs.",
                alicesLock,
                bobsLock));
  }

  @Check(step = 1, name = "a denial names the one holder among many whose lock conflicts")
  void namesConflictingHolderAmongMany(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    long writer = 5_000_000_001L;
    for (int index = 0; index < 120; index++) {
      LockFixtures.insertLocks(db, createAreaLock(2_000 + index, 0, SHARED));
    }
    LockFixtures.insertLocks(
        db, createAreaLock(writer, 10, EXCLUSIVE), createAreaLock(writer + 1, 20, SHARED));

    assertDenied(
        writer,
        () ->
            LockFixtures.createLocks(db.dataSource())
                .acquire(new Lock(ALICE, LockKind.LAYER, ITEM_ID, SHARED)),
        "Alice can read a whole layer of which another process holds an area exclusively.");
  }

  @Check(step = 1, name = "a request for a held lock that fails is not a grant")
  void failureDuringDenialIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    Lock bobsLock = createAreaLock(BOB, 0, EXCLUSIVE);
    race.setUp(
        db -> {
          LockFixtures.insertProcesses(db);
          LockFixtures.insertLocks(db, bobsLock);
        });
    race.failEachCall(CallKind.CONNECT, CallKind.EXECUTE);
    race.forbidLeaks();
    Actor<Void> alice =
        addRequestActor(
            race,
            ALICE,
            (database, process) ->
                LockFixtures.createLocks(database).acquire(createAreaLock(process, 0, SHARED)));

    race.check(
        db -> {
          assertThat(alice.succeeded())
              .withFailMessage("Alice was granted a lock that conflicts with Bob's.")
              .isFalse();
          assertThat(LockFixtures.findLocks(db))
              .withFailMessage("Alice's request removed Bob's lock.")
              .contains(bobsLock);
        });
  }

  @Check(step = 2, name = "in each kind, one manager grants, repeats, promotes and denies")
  void repeatsAndPromotesInEachKind(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    Locks locks = LockFixtures.createLocks(db.dataSource());
    for (LockKind kind : LockKind.values()) {
      Lock shared = new Lock(ALICE, kind, ITEM_ID, SHARED);
      Lock otherItem = new Lock(ALICE, kind, ITEM_ID + 1, EXCLUSIVE);
      Lock bobsLock = new Lock(BOB, kind, ITEM_ID, SHARED);
      for (Lock requested : List.of(otherItem, shared, bobsLock, shared)) {
        assertGranted(
            () -> locks.acquire(requested),
            "No lock conflicts with " + requested + ", yet it is denied.");
      }
      assertDenied(
          BOB,
          () -> locks.acquire(shared.as(EXCLUSIVE)),
          "Alice was promoted while Bob is still reading.");
      assertLocks(
          LockFixtures.findLocks(db, kind),
          "Alice's repeated and denied requests changed the locks.",
          otherItem,
          shared,
          bobsLock);

      locks.release(bobsLock);
      assertGranted(
          () -> locks.acquire(shared.as(EXCLUSIVE)),
          "Bob has released his lock, and Alice still cannot promote.");
      locks.acquire(shared);
      assertLocks(
          LockFixtures.findLocks(db, kind),
          "Alice relies on the exclusive lock that she was granted.",
          otherItem,
          shared.as(EXCLUSIVE));

      locks.release(shared);
      locks.acquire(bobsLock.as(EXCLUSIVE));
      assertDenied(
          BOB,
          () -> locks.acquire(shared),
          "Alice can read what Bob is changing, because the manager remembers her old lock.");
    }
  }

  @Check(
      step = 2,
      name = "a process's lock on a layer or an area does not replace another of its requests")
  void ownLockDoesNotCoverOtherArea(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    Locks locks = LockFixtures.createLocks(db.dataSource());
    Lock[] requests = {
      createAreaLock(ALICE, 0, EXCLUSIVE),
      createAreaLock(ALICE, 2, SHARED),
      new Lock(ALICE, LockKind.LAYER, ITEM_ID, EXCLUSIVE),
      createAreaLock(ALICE, 10, EXCLUSIVE)
    };
    for (Lock requested : requests) {
      assertGranted(
          () -> locks.acquire(requested),
          "Because of her own locks, Alice is denied " + requested + ".");
    }

    assertLocks(
        LockFixtures.findLocks(db),
        "Alice relies on each of these locks after she releases another.",
        requests);
  }

  private static void assertNotBothGranted(
      Race race, Lock alicesLock, Lock bobsLock, String message) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    assertMutualExclusion(
        race,
        (database, process) ->
            LockFixtures.createLocks(database).acquire(process == ALICE ? alicesLock : bobsLock),
        message);
  }

  private static Lock createAreaLock(long processId, int x, Mode mode) {
    return new Lock(
        processId, LockKind.LAYER, ITEM_ID, mode, Optional.of(new Area(x, 0, x + 5, 5)));
  }
}
