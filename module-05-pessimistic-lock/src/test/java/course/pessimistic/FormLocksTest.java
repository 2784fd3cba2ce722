package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertMutualExclusion;
import static course.pessimistic.LockAssertions.assertPropagatesEachFailure;
import static course.pessimistic.LockFixtures.ADA;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.FLANN;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.LockedException;
import course.pessimistic.people.FormLocks;
import course.pessimistic.people.LockLostException;
import course.pessimistic.people.Person;
import course.pessimistic.people.PersonMapper;
import course.pessimistic.sql.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.support.ManualClock;

@Exercise
class FormLocksTest {
  private final ManualClock clock = new ManualClock();

  @Check(step = 1, name = "two processes that open one form do not both get the lock")
  void twoOpenOneForm(Race race) {
    race.schema(PartialSchemas.DIRECTORY);
    assertMutualExclusion(
        race,
        (database, process) -> createLocks(database).acquire(ADA, process),
        "Alice and Bob both have Ada's form open, so the later save will undo the earlier.");
  }

  @Check(step = 1, name = "another server denies a held lock, and names the holder")
  void deniesHeldLockAndNamesHolder(Database db) throws Exception {
    assertGranted(
        () -> createLocks(db).acquire(ADA, ALICE), "Alice cannot open a form that nobody has.");

    assertDenied(
        ALICE,
        () -> createLocks(db).acquire(ADA, BOB),
        "Bob opened the form that Alice is editing.");
    assertGranted(
        () -> createLocks(db).acquire(FLANN, BOB),
        "Alice's lock on Ada keeps Bob from editing Flann.");
    assertDenied(
        BOB,
        () -> createLocks(db).acquire(FLANN, ALICE),
        "Alice opened the form that Bob is editing.");
  }

  @Check(step = 1, name = "the holder may acquire again, and one release frees the form")
  void holderCanAcquireAgain(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);

    assertGranted(
        () -> createLocks(db).acquire(ADA, ALICE), "Alice is locked out by her own lock.");
    createLocks(db).release(ADA, ALICE);

    assertGranted(
        () -> createLocks(db).acquire(ADA, BOB),
        "Alice has released the form, but Bob cannot have it.");
  }

  @Check(step = 1, name = "a release frees only that process's lock on that person")
  void releasesOnlyOwnLock(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);
    createLocks(db).acquire(FLANN, ALICE);

    createLocks(db).release(ADA, BOB);
    createLocks(db).release(FLANN, ALICE);

    assertDenied(
        ALICE,
        () -> createLocks(db).acquire(ADA, CAROL),
        "Alice never released Ada, yet Carol can open that form too.");
  }

  @Check(step = 1, name = "a release races with the next request")
  void releaseMeetsRequest(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.separateServers();
    race.setUp(db -> createLocks(db).acquire(ADA, ALICE));
    race.actor("Alice", () -> createLocks(race.dataSource()).release(ADA, ALICE));
    Actor<Void> bob =
        LockAssertions.addRequestActor(
            race, BOB, (database, process) -> createLocks(database).acquire(ADA, process));

    race.check(db -> assertBobHoldsOrCanAcquire(db, bob, clock));
  }

  @Check(step = 1, name = "a database failure is not a denial")
  void failureIsReported(Race race) {
    race.schema(PartialSchemas.DIRECTORY);
    assertPropagatesEachFailure(
        race, (database, process) -> createLocks(database).acquire(ADA, process));
  }

  @Check(step = 1, name = "a release that fails throws")
  void releasePropagatesDatabaseFailure(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);

    LockAssertions.assertThrowsException(
        SQLException.class,
        () -> createLocks(LockFixtures.createUnavailableDataSource(db)).release(ADA, ALICE),
        "Alice believes that she has released a form that is still locked.");
  }

  @Check(step = 2, name = "an abandoned form is free when its lease ends, and no sooner")
  void lockExpiresExactlyAtLeaseEnd(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);
    clock.advance(LeaseFixtures.SECOND);
    createLocks(db).acquire(FLANN, ALICE);

    clock.advance(LeaseFixtures.LEASE.minusSeconds(2));
    assertDenied(
        ALICE,
        () -> createLocks(db).acquire(ADA, BOB),
        "Bob took the form while Alice's lease had one second left.");
    clock.advance(LeaseFixtures.SECOND);
    assertGranted(
        () -> createLocks(db).acquire(ADA, BOB),
        "Bob cannot have the form exactly ten minutes after Alice acquired it. acquire must treat a lease"
            + " as ended from that instant on, by the given clock.");

    assertDenied(
        BOB,
        () -> createLocks(db).acquire(ADA, CAROL),
        "Bob has only just taken over, and Carol took the form from him.");
    assertDenied(
        ALICE,
        () -> createLocks(db).acquire(FLANN, CAROL),
        "Alice's lease on Flann has one second left, but she lost it too.");
  }

  @Check(step = 2, name = "renewing or acquiring again restarts only that lease")
  void renewOrAcquireRestartsLease(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);
    createLocks(db).acquire(FLANN, ALICE);
    clock.advance(Duration.ofMinutes(6));
    assertGranted(
        () -> createLocks(db).renew(ADA, ALICE),
        "Alice cannot renew a lease that is still running.");
    clock.advance(LeaseFixtures.LEASE.minusSeconds(1));

    assertDenied(
        ALICE,
        () -> createLocks(db).acquire(ADA, BOB),
        "Alice renewed less than ten minutes ago, and Bob took her form.");
    assertGranted(
        () -> createLocks(db).acquire(FLANN, BOB),
        "Renewing Ada's form kept Flann's locked as well.");
    clock.advance(LeaseFixtures.SECOND.plus(LeaseFixtures.MILLISECOND));
    assertGranted(
        () -> createLocks(db).acquire(ADA, BOB),
        "Alice's renewed lease lasts longer than ten minutes from the renewal.");

    clock.advance(Duration.ofMinutes(6));
    createLocks(db).acquire(ADA, BOB);
    clock.advance(Duration.ofMinutes(6));
    assertDenied(
        BOB,
        () -> createLocks(db).acquire(ADA, CAROL),
        "Bob acquired again six minutes ago, and Carol took his form.");
  }

  @Check(step = 2, name = "a process without the lock can neither save nor renew")
  void lostLockCannotBeConfirmedOrRenewed(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);
    clock.advance(LeaseFixtures.SECOND);
    createLocks(db).acquire(FLANN, ALICE);
    clock.advance(LeaseFixtures.LEASE.minusSeconds(1));
    assertAliceLostLock(db, "her lease ends at this very instant");

    clock.advance(LeaseFixtures.MILLISECOND);
    assertGranted(
        () -> createLocks(db).acquire(ADA, BOB),
        "Alice's lease has ended, and Bob still cannot have the form.");
    assertAliceLostLock(db, "Bob has taken over");
    assertGranted(() -> confirmLock(db, BOB), "Bob holds the lock, but cannot save.");

    createLocks(db).release(ADA, BOB);
    assertAliceLostLock(db, "Bob has had the form in between");
  }

  @Check(step = 2, name = "a database failure is not a lost lock")
  void renewAndConfirmPropagateDatabaseFailure(Database db) throws Exception {
    createLocks(db).acquire(ADA, ALICE);
    DataSource failingDataSource = LockFixtures.createUnavailableDataSource(db);

    LockAssertions.assertThrowsException(
        SQLException.class,
        () -> createLocks(failingDataSource).renew(ADA, ALICE),
        "Alice relies on ten more minutes that were never stored.");
    LockAssertions.assertThrowsException(
        SQLException.class,
        () ->
            Transactions.run(
                failingDataSource,
                transaction -> createLocks(failingDataSource).confirm(transaction, ADA, ALICE)),
        "Alice may save, although the database could not confirm that she holds the lock.");
  }

  @Check(step = 2, name = "confirming leaves the transaction to its caller")
  void confirmDoesNotCommit(Database db) throws Exception {
    LockFixtures.insertPeople(db);
    createLocks(db).acquire(ADA, ALICE);
    try (Connection transaction = db.dataSource().getConnection()) {
      transaction.setAutoCommit(false);
      PersonMapper.update(transaction, new Person(ADA, "Ada", "King"));
      assertGranted(
          () -> createLocks(db).confirm(transaction, ADA, ALICE),
          "Alice holds the lock, but cannot save.");
      transaction.rollback();
    }

    assertThat(LeaseFixtures.readLastName(db.dataSource()))
        .withFailMessage("Alice rolled back, but her change had already been committed.")
        .isEqualTo("Lovelace");
  }

  @Check(step = 2, name = "two processes that take over one expired lease do not both get the lock")
  void twoTakeOver(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db).acquire(ADA, CAROL));
    clock.advance(LeaseFixtures.LEASE.plusSeconds(1));
    assertMutualExclusion(
        race,
        (database, process) -> createLocks(database).acquire(ADA, process),
        "Alice and Bob both took over Carol's abandoned form, and each was told that the lock is"
            + " exclusive.");
  }

  @Check(step = 2, name = "a save races with a takeover")
  void saveMeetsTakeover(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    Actor<Void> alice =
        race.actor(
                "Alice",
                () ->
                    Transactions.run(
                        race.dataSource(),
                        transaction -> {
                          LeaseFixtures.createFormLocks(race.dataSource(), sharedClock)
                              .confirm(transaction, ADA, ALICE);
                          PersonMapper.update(transaction, new Person(ADA, "Ada", "King"));
                        }))
            .mayThrow(LockLostException.class);

    LeaseFixtures.assertBobSeesSave(race, alice, LeaseFixtures.addTakeoverActor(race, sharedClock));
  }

  @Check(step = 2, name = "a renewal races with a takeover")
  void renewalMeetsTakeover(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    Actor<Void> alice =
        race.actor(
                "Alice",
                () ->
                    LeaseFixtures.createFormLocks(race.dataSource(), sharedClock).renew(ADA, ALICE))
            .mayThrow(LockLostException.class);
    Actor<String> bob = LeaseFixtures.addTakeoverActor(race, sharedClock);

    race.check(
        db ->
            assertThat(alice.succeeded() && bob.succeeded())
                .withFailMessage(
                    "Alice was promised ten more minutes, and Bob was given the form as well.")
                .isFalse());
  }

  @Check(step = 2, name = "a late release races with a takeover")
  void releaseMeetsTakeover(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    race.actor(
        "Alice",
        () -> LeaseFixtures.createFormLocks(race.dataSource(), sharedClock).release(ADA, ALICE));
    Actor<String> bob = LeaseFixtures.addTakeoverActor(race, sharedClock);

    race.check(db -> assertBobHoldsOrCanAcquire(db, bob, sharedClock));
  }

  @Check(step = 1, name = "the holder's repeated request races with another request")
  void repeatedAcquireRacesWithRequest(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db).acquire(ADA, ALICE));
    LockAssertions.LockRequest acquire =
        (database, process) -> createLocks(database).acquire(ADA, process);
    LockAssertions.assertHolderKeepsLock(
        race,
        acquire,
        acquire,
        "Alice lost her form to Bob just by requesting it again: for a moment, she had no lock row.");
  }

  @Check(step = 1, name = "a repeated request that fails keeps the lock")
  void failedRepeatedAcquireKeepsLock(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db).acquire(ADA, ALICE));
    assertPropagatesEachFailure(
        race, (database, process) -> createLocks(database).acquire(ADA, process));

    race.check(
        db ->
            assertDenied(
                ALICE,
                () -> createLocks(db).acquire(ADA, BOB),
                "Alice never released her form, but Bob can open it after her repeated request."));
  }

  @Check(step = 1, name = "two concurrent requests of one process are both granted")
  void oneProcessAcquiresTwice(Race race) {
    race.schema(PartialSchemas.DIRECTORY);
    race.separateServers();
    for (String name : List.of("Alice's first click", "Alice's second click")) {
      Actor<Void> click =
          race.actor(name, () -> createLocks(race.dataSource()).acquire(ADA, ALICE))
              .mayThrow(LockedException.class);
      race.check(
          db ->
              assertThat(click.succeeded())
                  .withFailMessage("Alice is locked out by her own lock.")
                  .isTrue());
    }
  }

  @Check(step = 2, name = "a renewal races with a request")
  void renewalRacesWithRequest(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db).acquire(ADA, ALICE));
    LockAssertions.assertHolderKeepsLock(
        race,
        (database, process) -> createLocks(database).renew(ADA, process),
        (database, process) -> createLocks(database).acquire(ADA, process),
        "Alice lost her form to Bob while she renewed a running lease.");
  }

  private static void assertBobHoldsOrCanAcquire(Database db, Actor<?> bob, Clock clock)
      throws Exception {
    FormLocks locks = LeaseFixtures.createFormLocks(db.dataSource(), clock);
    if (!bob.succeeded()) {
      assertGranted(
          () -> locks.acquire(ADA, BOB), "Alice has released her lock, and Bob is denied again.");
    }
    assertDenied(
        BOB,
        () -> locks.acquire(ADA, CAROL),
        "Bob was given the form but holds no lock, so Carol can open it too.");
  }

  private void assertAliceLostLock(Database db, String reason) throws Exception {
    LockAssertions.assertThrowsException(
        LockLostException.class,
        () -> confirmLock(db, ALICE),
        "Alice can save, because confirm succeeds although " + reason + ".");
    LockAssertions.assertThrowsException(
        LockLostException.class,
        () -> createLocks(db).renew(ADA, ALICE),
        "Alice can renew although " + reason + ".");
  }

  private void confirmLock(Database db, long processId) throws Exception {
    Transactions.run(
        db.dataSource(), transaction -> createLocks(db).confirm(transaction, ADA, processId));
  }

  private FormLocks createLocks(Database db) {
    return createLocks(db.dataSource());
  }

  private FormLocks createLocks(DataSource database) {
    return LeaseFixtures.createFormLocks(database, clock);
  }
}
