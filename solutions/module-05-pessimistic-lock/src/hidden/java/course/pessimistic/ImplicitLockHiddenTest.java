package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockFixtures.ADA;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.FLANN;
import static course.pessimistic.LockFixtures.TERMINATED;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.BusinessTransactions;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.people.LockingPersonMapper;
import course.pessimistic.people.Person;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.support.ManualClock;

@Exercise
class ImplicitLockHiddenTest {
  private final ManualClock clock = new ManualClock();

  @Check(step = 1, name = "one mapper locks several people, and reads them again under a new lock")
  void mapperCachesNothing(Database db) throws Exception {
    LockFixtures.insertPeople(db);
    LockingPersonMapper carol = createMapper(db.dataSource(), CAROL);
    LockingPersonMapper bob = createMapper(db.dataSource(), BOB);
    carol.find(FLANN);
    carol.find(ADA);
    carol.find(6_000_000_001L);
    for (long personId : List.of(FLANN, ADA)) {
      assertDenied(CAROL, () -> bob.find(personId), "Bob opened a form that Carol never closed.");
    }

    clock.advance(LeaseFixtures.LEASE.plusSeconds(1));
    Person saved = new Person(FLANN, "Brian", "O'Nolan");
    bob.find(FLANN);
    bob.update(new Person(FLANN, "Myles", "O'Nolan"));
    assertGranted(() -> bob.update(saved), "Bob holds the lock, but cannot save a second time.");
    LeaseFixtures.createFormLocks(db.dataSource(), clock).release(FLANN, BOB);

    assertThat(carol.find(FLANN))
        .withFailMessage("Carol's form does not show what Bob saved, so her save will undo his.")
        .contains(saved);
    assertDenied(CAROL, () -> bob.find(FLANN), "Carol opened the form again, but has no lock.");
  }

  @Check(step = 1, name = "the holder's repeated find races with another find")
  void repeatedFindRacesWithFind(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.setUp(
        db -> {
          LockFixtures.insertPeople(db);
          createMapper(db.dataSource(), ALICE).find(FLANN);
        });
    LockAssertions.LockRequest find =
        (database, process) -> createMapper(database, process).find(FLANN);
    LockAssertions.assertHolderKeepsLock(
        race, find, find, "Alice lost her form to Bob just by loading it again.");
  }

  @Check(step = 2, name = "an end releases many locks of both modes, and none of another process")
  void endReleasesManyLocks(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    long process = 5_000_000_001L;
    db.execute(
        "INSERT INTO processes (id, user_name, program) VALUES (?, 'carol', 'COMPRESS')", process);
    List<Lock> otherLocks = new ArrayList<>();
    for (LockKind kind : LockKind.values()) {
      for (int itemId = 900; itemId < 930; itemId++) {
        LockFixtures.insertLocks(
            db, new Lock(process, kind, itemId, itemId % 2 == 0 ? SHARED : EXCLUSIVE));
      }
      otherLocks.addAll(
          List.of(
              new Lock(CAROL, kind, 900, SHARED),
              new Lock(TERMINATED, kind, 900, SHARED),
              new Lock(process + 1, kind, 900, SHARED)));
    }
    LockFixtures.insertLocks(db, otherLocks.toArray(Lock[]::new));
    BusinessTransactions transactions = new BusinessTransactions(db.dataSource());

    transactions.end(process);
    transactions.end(BOB);

    assertLocks(
        LockFixtures.findLocks(db),
        "Only the locks of the ended process may be released, and all of them.",
        otherLocks.toArray(Lock[]::new));
    assertThat(db.column(Long.class, "SELECT id FROM processes"))
        .withFailMessage(
            "Carol's compress and Bob's process, which had no locks, should have ended, and no other.")
        .containsExactlyInAnyOrder(ALICE, CAROL);
  }

  private LockingPersonMapper createMapper(DataSource database, long processId) {
    return new LockingPersonMapper(
        database, LeaseFixtures.createFormLocks(database, clock), processId);
  }
}
