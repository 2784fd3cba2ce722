package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertPropagatesEachFailure;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ADA;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.FLANN;
import static course.pessimistic.LockFixtures.TERMINATED;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.BusinessTransactions;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Processes;
import course.pessimistic.people.LockLostException;
import course.pessimistic.people.LockingPersonMapper;
import course.pessimistic.people.Person;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.support.ManualClock;

@Exercise
class ImplicitLockTest {
  private static final Person ADA_KING = new Person(ADA, "Ada", "King");
  private static final long ITEM_ID = 700;

  private final ManualClock clock = new ManualClock();

  @Check(step = 1, name = "a form opens as another is saved")
  void openMeetsSave(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    Actor<Void> alice =
        race.actor(
            "Alice",
            () -> {
              createMapper(race.dataSource(), sharedClock, ALICE).update(ADA_KING);
              LeaseFixtures.createFormLocks(race.dataSource(), sharedClock).release(ADA, ALICE);
            });
    Actor<String> bob =
        race.actor(
                "Bob",
                () ->
                    createMapper(race.dataSource(), sharedClock, BOB)
                        .find(ADA)
                        .orElseThrow()
                        .lastName())
            .mayThrow(LockedException.class);

    LeaseFixtures.assertBobSeesSave(race, alice, bob);
  }

  @Check(step = 1, name = "finding a person locks them, and saving keeps the lock")
  void findAcquiresLockAndUpdateKeepsIt(Database db) throws Exception {
    LockFixtures.insertPeople(db);

    assertThat(createMapper(db, ALICE).find(ADA))
        .withFailMessage("Alice's form does not show Ada Lovelace.")
        .contains(new Person(ADA, "Ada", "Lovelace"));
    assertDenied(
        ALICE,
        () -> createMapper(db, BOB).find(ADA),
        "Alice and Bob both have the form open, so the later save will undo the earlier.");
    assertGranted(
        () -> createMapper(db, ALICE).update(ADA_KING), "Alice holds the lock, but cannot save.");

    assertThat(LeaseFixtures.readLastName(db.dataSource()))
        .withFailMessage("Alice's save was accepted, but not stored.")
        .isEqualTo("King");
    assertDenied(
        ALICE,
        () -> createMapper(db, BOB).find(ADA),
        "Alice's business transaction continues, but her first save released the lock.");
  }

  @Check(
      step = 1,
      name = "a form that has lost its lock cannot save, even if the lock is free again")
  void updateFailsAfterLockIsLost(Database db) throws Exception {
    LockFixtures.insertPeople(db);
    LockingPersonMapper alice = createMapper(db, ALICE);
    alice.find(ADA);
    clock.advance(LeaseFixtures.LEASE);
    createMapper(db, BOB).find(ADA);
    createMapper(db, BOB).update(new Person(ADA, "Ada", "Byron"));
    LeaseFixtures.createFormLocks(db.dataSource(), clock).release(ADA, BOB);

    LockAssertions.assertThrowsException(
        LockLostException.class,
        () -> alice.update(ADA_KING),
        "Alice's old form overwrote the name that Bob saved.");

    assertThat(LeaseFixtures.readLastName(db.dataSource()))
        .withFailMessage("Alice was denied, but the name that Bob saved was still overwritten.")
        .isEqualTo("Byron");
  }

  @Check(step = 1, name = "an unknown id leaves no lock")
  void unknownIdLeavesNoLock(Database db) throws Exception {
    assertThat(createMapper(db, ALICE).find(ADA))
        .withFailMessage("Alice found someone who does not exist.")
        .isEmpty();
    LockFixtures.insertPeople(db);

    assertGranted(
        () -> createMapper(db, BOB).find(ADA),
        "Bob cannot edit Ada, because Alice kept a lock from before Ada was added.");
  }

  @Check(step = 1, name = "a save races with a takeover")
  void saveMeetsTakeover(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    Actor<Void> alice =
        race.actor(
                "Alice", () -> createMapper(race.dataSource(), sharedClock, ALICE).update(ADA_KING))
            .mayThrow(LockLostException.class);

    LeaseFixtures.assertBobSeesSave(race, alice, LeaseFixtures.addTakeoverActor(race, sharedClock));
  }

  @Check(step = 2, name = "ending a process releases all four kinds, and nobody else's")
  void endReleasesEveryLockKind(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, createLockOfEachKind(ALICE));
    LockFixtures.insertLocks(
        db,
        new Lock(ALICE, LockKind.LAYER, ITEM_ID + 1, EXCLUSIVE, Optional.of(new Area(0, 0, 5, 5))));
    LockFixtures.insertLocks(db, createLockOfEachKind(BOB));

    new BusinessTransactions(db.dataSource()).end(ALICE);

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Ending Alice's process must release all of her locks, and none of Bob's.",
        createLockOfEachKind(BOB));
    assertThat(db.column(Long.class, "SELECT id FROM processes"))
        .withFailMessage("Alice's process, and only hers, should have ended.")
        .containsExactlyInAnyOrder(BOB, CAROL);
  }

  @Check(step = 2, name = "ending a crashed process releases its remaining locks")
  void endReleasesLocksOfTerminatedProcess(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, createLockOfEachKind(TERMINATED));

    new BusinessTransactions(db.dataSource()).end(TERMINATED);

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "The crashed process has been ended, but its locks are still there.");
  }

  @Check(step = 2, name = "an end that fails throws, and can be repeated")
  void failureIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(ImplicitLockTest::insertAliceLocks);
    assertPropagatesEachFailure(
        race, (database, process) -> new BusinessTransactions(database).end(process));

    race.check(
        db -> {
          new BusinessTransactions(db.dataSource()).end(ALICE);
          LockAssertions.assertLocks(
              LockFixtures.findLocks(db),
              "Alice's process was ended once more, and still holds locks.");
          assertThat(new Processes(db.dataSource()).find(ALICE))
              .withFailMessage(
                  "Alice's process was ended once more, and is still listed as running.")
              .isEmpty();
        });
  }

  @Check(step = 2, name = "an end races with the next request")
  void endMeetsRequest(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.separateServers();
    race.setUp(ImplicitLockTest::insertAliceLocks);
    Lock bobsLock = new Lock(BOB, LockKind.STATE, ITEM_ID, EXCLUSIVE);
    race.actor("Alice", () -> new BusinessTransactions(race.dataSource()).end(ALICE));
    Actor<Void> bob =
        LockAssertions.addRequestActor(
            race, BOB, (database, process) -> LockFixtures.createLocks(database).acquire(bobsLock));

    race.check(
        db -> {
          if (!bob.succeeded()) {
            assertGranted(
                () -> LockFixtures.createLocks(db.dataSource()).acquire(bobsLock),
                "Alice's process has ended, and Bob is denied again.");
          }
          LockAssertions.assertLocks(
              LockFixtures.findLocks(db), "Bob should be the only holder.", bobsLock);
        });
  }

  @Check(step = 1, name = "a save that stalls for longer than a lease races with a takeover")
  void stalledSaveRacesWithTakeover(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    Actor<Void> alice =
        race.actor(
                "Alice", () -> createMapper(race.dataSource(), sharedClock, ALICE).update(ADA_KING))
            .mayThrow(LockLostException.class);

    LeaseFixtures.assertBobSeesSave(
        race,
        alice,
        LeaseFixtures.addTakeoverActor(race, sharedClock, Duration.ofHours(1), "an hour passes"));
  }

  @Check(step = 1, name = "a save needs a running lease, and a rejected one changes no lock")
  void updateRequiresRunningLease(Database db) throws Exception {
    LockFixtures.insertPeople(db);
    LockingPersonMapper alice = createMapper(db, ALICE);
    assertThrowsException(
        LockLostException.class,
        () -> alice.update(ADA_KING),
        "Alice saved a person that she never locked.");
    alice.find(ADA);
    clock.advance(LeaseFixtures.LEASE.plusSeconds(1));
    assertThrowsException(
        LockLostException.class,
        () -> alice.update(ADA_KING),
        "Alice saved after her lease had ended.");

    assertGranted(
        () -> createMapper(db, BOB).find(ADA),
        "Alice's rejected save keeps Bob from opening the form.");
    assertThrowsException(
        LockLostException.class,
        () -> alice.update(ADA_KING),
        "Alice saved while Bob has the form open.");
    assertDenied(BOB, () -> alice.find(ADA), "Alice opened the form that Bob is editing.");
    assertThat(LeaseFixtures.readLastName(db.dataSource()))
        .withFailMessage("Alice was rejected, but her change was still stored.")
        .isEqualTo("Lovelace");
  }

  @Check(step = 1, name = "a find or a save that fails throws, and a failed save keeps the lock")
  void mapperFailureIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(
        db -> {
          LockFixtures.insertPeople(db);
          createMapper(db, ALICE).find(ADA);
        });
    assertPropagatesEachFailure(
        race,
        (database, process) -> {
          createMapper(database, clock, process).update(ADA_KING);
          createMapper(database, clock, process).find(FLANN);
        });

    race.check(
        db ->
            assertDenied(
                ALICE,
                () -> createMapper(db, BOB).find(ADA),
                "Alice cannot repeat her save, because the failure released her lock."));
  }

  private static void insertAliceLocks(Database db) throws SQLException {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, createLockOfEachKind(ALICE));
  }

  private static Lock[] createLockOfEachKind(long processId) {
    return Stream.of(LockKind.values())
        .map(kind -> new Lock(processId, kind, ITEM_ID, SHARED))
        .toArray(Lock[]::new);
  }

  private LockingPersonMapper createMapper(Database db, long processId) {
    return createMapper(db.dataSource(), clock, processId);
  }

  private static LockingPersonMapper createMapper(
      DataSource database, Clock clock, long processId) {
    return new LockingPersonMapper(
        database, LeaseFixtures.createFormLocks(database, clock), processId);
  }
}
