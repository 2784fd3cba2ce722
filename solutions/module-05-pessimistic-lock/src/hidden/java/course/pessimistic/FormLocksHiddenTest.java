package course.pessimistic;

import static course.pessimistic.LockAssertions.addRequestActor;
import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertPropagatesEachFailure;
import static course.pessimistic.LockAssertions.assertThrowsException;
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
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.support.ManualClock;

@Exercise
class FormLocksHiddenTest {
  private static final long PERSON = 6_000_000_001L;
  private static final long HOLDER = 5_000_000_001L;
  private static final Duration SHORT_LEASE = Duration.ofMillis(90_500);

  private final ManualClock clock = new ManualClock();

  @Check(step = 1, name = "ids beyond the range of int are not truncated")
  void supportsIdsBeyondIntRange(Database db) throws Exception {
    FormLocks locks = LeaseFixtures.createFormLocks(db.dataSource(), clock);
    locks.acquire(PERSON, HOLDER);

    assertDenied(
        HOLDER, () -> locks.acquire(PERSON, BOB), "Bob opened a form that another is editing.");
  }

  @Check(step = 1, name = "each server sees what the other has done since its last request")
  void serversCacheNoLocks(Database db) throws Exception {
    FormLocks first = createLocks(db.dataSource());
    FormLocks second = createLocks(db.dataSource());
    first.acquire(PERSON, ALICE);
    assertDenied(
        ALICE, () -> second.acquire(PERSON, BOB), "Bob opened the form that Alice is editing.");
    second.release(PERSON, ALICE);
    assertGranted(
        () -> second.acquire(PERSON, BOB), "Alice has released the form, but Bob cannot have it.");

    assertDenied(
        BOB,
        () -> first.acquire(PERSON, ALICE),
        "Alice opened Bob's form, because her server remembers her old lock.");
    first.release(PERSON, ALICE);
    assertDenied(
        BOB, () -> first.acquire(PERSON, CAROL), "Alice's second release deleted Bob's lock.");
  }

  @Check(step = 1, name = "a request for a held form that fails is not a grant")
  void failureDuringDenialIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db.dataSource()).acquire(PERSON, BOB));
    LockAssertions.assertReportsEachFailure(
        race,
        addRequestActor(
            race, ALICE, (database, process) -> createLocks(database).acquire(PERSON, process)));

    race.check(
        db ->
            assertDenied(
                BOB,
                () -> createLocks(db.dataSource()).acquire(PERSON, CAROL),
                "Alice's request removed Bob's lock."));
  }

  @Check(step = 1, name = "one server serves two processes concurrently")
  void oneServerServesTwoProcesses(Race race) {
    race.schema(PartialSchemas.DIRECTORY);
    FormLocks locks = createLocks(race.dataSource());
    race.actor("Alice", () -> locks.acquire(ADA, ALICE));
    race.actor("Bob", () -> locks.acquire(FLANN, BOB));

    race.check(
        db -> {
          FormLocks otherServer = createLocks(db.dataSource());
          assertDenied(
              ALICE,
              () -> otherServer.acquire(ADA, CAROL),
              "Alice was given Ada's form, but holds no lock.");
          assertDenied(
              BOB,
              () -> otherServer.acquire(FLANN, CAROL),
              "Bob was given Flann's form, but holds no lock.");
        });
  }

  @Check(step = 2, name = "a lease lasts for the configured duration")
  void usesConfiguredLeaseDuration(Database db) throws Exception {
    FormLocks locks = new FormLocks(db.dataSource(), clock, SHORT_LEASE);
    clock.advance(Duration.ofMillis(250));
    locks.acquire(PERSON, ALICE);
    assertLeaseStartsNow(locks, ALICE, BOB, "first request");
    assertLeaseStartsNow(locks, BOB, CAROL, "takeover");

    clock.advance(Duration.ofSeconds(60));
    locks.renew(PERSON, CAROL);
    assertLeaseStartsNow(locks, CAROL, ALICE, "renewal");

    clock.advance(Duration.ofSeconds(60));
    locks.acquire(PERSON, ALICE);
    assertLeaseStartsNow(locks, ALICE, BOB, "repeated request");

    clock.advance(Duration.ofDays(2));
    assertGranted(() -> locks.acquire(PERSON, BOB), "Bob is locked out by his own expired lock.");
    assertLeaseStartsNow(locks, BOB, CAROL, "request after the own lease had expired");
  }

  @Check(step = 2, name = "servers in different time zones agree on the end of a lease")
  void leaseDoesNotDependOnTimeZone(Database db) throws Exception {
    FormLocks west =
        LeaseFixtures.createFormLocks(db.dataSource(), clock.withZone(ZoneOffset.ofHours(-8)));
    FormLocks east =
        LeaseFixtures.createFormLocks(db.dataSource(), clock.withZone(ZoneOffset.ofHours(9)));
    west.acquire(PERSON, ALICE);
    assertDenied(
        ALICE,
        () -> east.acquire(PERSON, BOB),
        "A server in another time zone gave Bob the form that Alice is editing.");
    assertGranted(
        () -> {
          Transactions.run(
              db.dataSource(), transaction -> east.confirm(transaction, PERSON, ALICE));
          east.renew(PERSON, ALICE);
        },
        "A server in another time zone does not let Alice save or renew.");

    clock.advance(LeaseFixtures.LEASE.plusSeconds(1));
    assertGranted(
        () -> west.acquire(PERSON, BOB),
        "Alice's lease has ended, but a server in another time zone denies Bob.");
  }

  @Check(step = 2, name = "a rejected renewal or confirmation changes no lease")
  void rejectedCallsChangeNothing(Database db) throws Exception {
    FormLocks locks = new FormLocks(db.dataSource(), clock, SHORT_LEASE);
    locks.acquire(PERSON, BOB);
    locks.acquire(ADA, ALICE);
    clock.advance(Duration.ofSeconds(60));

    assertThrowsException(
        LockLostException.class, () -> locks.renew(PERSON, ALICE), "Alice renewed Bob's lease.");
    assertThrowsException(
        LockLostException.class,
        () ->
            Transactions.run(
                db.dataSource(), transaction -> locks.confirm(transaction, PERSON, ALICE)),
        "Alice can save under Bob's lock.");

    assertDenied(
        BOB, () -> locks.acquire(PERSON, CAROL), "Alice's rejected call removed Bob's lock.");
    assertDenied(
        ALICE,
        () -> locks.acquire(ADA, CAROL),
        "Alice's rejected call removed her lock on another person.");
    clock.advance(Duration.ofSeconds(31));
    assertGranted(
        () -> locks.acquire(PERSON, CAROL),
        "A rejected call extended Bob's lease, so Carol is still locked out.");
    assertThrowsException(
        LockLostException.class,
        () -> locks.renew(ADA, ALICE),
        "Alice renewed a lease that had ended.");
  }

  @Check(
      step = 2,
      name = "the caller's transaction continues after a confirmation, accepted or rejected")
  void confirmKeepsTransactionOpen(Database db) throws Exception {
    LockFixtures.insertPeople(db);
    FormLocks locks = createLocks(db.dataSource());
    locks.acquire(ADA, ALICE);
    try (Connection transaction = db.dataSource().getConnection()) {
      transaction.setAutoCommit(false);
      PersonMapper.update(transaction, new Person(ADA, "Ada", "King"));
      locks.confirm(transaction, ADA, ALICE);
      assertThrowsException(
          LockLostException.class,
          () -> locks.confirm(transaction, FLANN, ALICE),
          "Alice can save a person that she never locked.");
      assertThat(transaction.isClosed())
          .withFailMessage("Alice cannot save, because confirm closed her connection.")
          .isFalse();
      assertThat(LeaseFixtures.readLastName(db.dataSource()))
          .withFailMessage("Alice cannot roll back, because confirm committed her change.")
          .isEqualTo("Lovelace");
      transaction.commit();
    }

    assertThat(LeaseFixtures.readLastName(db.dataSource()))
        .withFailMessage("Alice committed, but confirm had rolled back her change.")
        .isEqualTo("King");
  }

  @Check(step = 2, name = "a takeover that fails throws")
  void failureDuringTakeoverIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db.dataSource()).acquire(PERSON, BOB));
    clock.advance(LeaseFixtures.LEASE.plusSeconds(1));
    assertPropagatesEachFailure(
        race, (database, process) -> createLocks(database).acquire(PERSON, process));
  }

  @Check(step = 2, name = "a renewal, a save or a release that fails throws and leaks nothing")
  void holderFailuresAreReported(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(db -> createLocks(db.dataSource()).acquire(PERSON, ALICE));
    assertPropagatesEachFailure(
        race,
        (database, process) -> {
          FormLocks locks = createLocks(database);
          locks.renew(PERSON, process);
          Transactions.run(database, transaction -> locks.confirm(transaction, PERSON, process));
          locks.release(PERSON, process);
        });
  }

  @Check(step = 2, name = "a repeated request races with a takeover")
  void repeatedAcquireRacesWithTakeover(Race race) throws Exception {
    ManualClock sharedClock = LeaseFixtures.setUpExpiringLease(race);
    Actor<Void> alice =
        addRequestActor(
            race,
            ALICE,
            (database, process) ->
                LeaseFixtures.createFormLocks(database, sharedClock).acquire(ADA, process));
    Actor<String> bob = LeaseFixtures.addTakeoverActor(race, sharedClock);

    race.check(
        db ->
            assertThat(alice.succeeded() && bob.succeeded())
                .withFailMessage("Alice was given a new lease, and Bob was given the form as well.")
                .isFalse());
  }

  @Check(step = 2, name = "a renewal races with the holder's own release")
  void renewalRacesWithRelease(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.separateServers();
    race.setUp(db -> createLocks(db.dataSource()).acquire(PERSON, ALICE));
    race.actor("Alice renews", () -> createLocks(race.dataSource()).renew(PERSON, ALICE))
        .mayThrow(LockLostException.class);
    race.actor("Alice cancels", () -> createLocks(race.dataSource()).release(PERSON, ALICE));

    race.check(
        db ->
            assertGranted(
                () -> createLocks(db.dataSource()).acquire(PERSON, BOB),
                "Alice has released the form, but Bob cannot have it."));
  }

  /** Asserts that {@code holder} has a whole lease left, at whose end {@code next} takes over. */
  @Check(step = 2, name = "no call affects or relies on the lock of another person or process")
  void ignoresOtherRows(Database db) throws Exception {
    FormLocks locks = createLocks(db.dataSource());
    for (long personId : List.of(PERSON - 1, PERSON, PERSON + 1)) {
      locks.acquire(personId, BOB);
    }
    for (long other : List.of(ALICE, CAROL)) {
      assertThrowsException(
          LockLostException.class,
          () -> locks.renew(PERSON, other),
          "Another process renewed Bob's lease.");
      assertThrowsException(
          LockLostException.class,
          () ->
              Transactions.run(
                  db.dataSource(), transaction -> locks.confirm(transaction, PERSON, other)),
          "Another process can save under Bob's lock.");
    }

    locks.release(PERSON, BOB);

    for (long personId : List.of(PERSON - 1, PERSON + 1)) {
      assertDenied(
          BOB,
          () -> locks.acquire(personId, ALICE),
          "Bob released one form, and lost his lock on another.");
    }
  }

  @Check(step = 1, name = "a denial that races with a release names no other form's holder")
  void denialNamesOnlyOwnFormsHolder(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.separateServers();
    race.setUp(
        db -> {
          createLocks(db.dataSource()).acquire(PERSON - 1, CAROL);
          createLocks(db.dataSource()).acquire(PERSON, ALICE);
          createLocks(db.dataSource()).acquire(PERSON + 1, CAROL);
        });
    race.actor("Alice", () -> createLocks(race.dataSource()).release(PERSON, ALICE));
    Actor<Long> holder =
        race.actor(
            "Bob",
            () -> {
              try {
                createLocks(race.dataSource()).acquire(PERSON, BOB);
                return BOB;
              } catch (LockedException e) {
                return e.holder();
              }
            });

    race.check(
        db ->
            assertThat(holder.result())
                .withFailMessage(
                    "Bob is told that process %s holds the form, but only Alice ever did.",
                    holder.result())
                .isIn(ALICE, BOB));
  }

  private void assertLeaseStartsNow(FormLocks locks, long holder, long next, String operation)
      throws Exception {
    clock.advance(SHORT_LEASE.minus(LeaseFixtures.MILLISECOND));
    assertDenied(
        holder,
        () -> locks.acquire(PERSON, next),
        "The holder lost the form 1 ms before the end of a lease of 90.5 s, counted from the "
            + operation
            + ".");
    clock.advance(LeaseFixtures.MILLISECOND.multipliedBy(2));
    assertGranted(
        () -> locks.acquire(PERSON, next),
        "The form is still locked 1 ms after a lease of 90.5 s, counted from the "
            + operation
            + ".");
  }

  private FormLocks createLocks(DataSource database) {
    return LeaseFixtures.createFormLocks(database, clock);
  }
}
