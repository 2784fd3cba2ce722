package course.pessimistic;

import static course.pessimistic.LockAssertions.addRequestActor;
import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertMutualExclusion;
import static course.pessimistic.LockAssertions.assertPropagatesEachFailure;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.TERMINATED;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockManager;
import course.pessimistic.locks.LockRows;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Mode;
import course.pessimistic.locks.Processes;
import course.pessimistic.locks.ReadWriteLockManager;
import course.pessimistic.locks.ValidatingLockManager;
import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import lockstep.race.db.Database;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class ValidatingLockManagerTest {
  private static final long ITEM_ID = 700;

  @Check(step = 1, name = "a terminated process's lock blocks no request, in any kind")
  void terminatedHolderBlocksNoRequest(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    for (LockKind kind : LockKind.values()) {
      LockFixtures.insertLocks(db, new Lock(TERMINATED, kind, ITEM_ID, EXCLUSIVE));
      Lock requested = new Lock(ALICE, kind, ITEM_ID, SHARED);

      assertGranted(
          () -> createValidatingLocks(db.dataSource()).acquire(requested),
          "A program crashed, and Alice can never again have " + requested + ".");

      LockAssertions.assertLocks(
          findLocksOfRunningProcesses(db, kind),
          "Alice was told that she has the lock.",
          requested);
    }
  }

  @Check(step = 1, name = "several terminated readers do not block a promotion")
  void terminatedReadersDoNotBlockPromotion(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(
        db,
        createObjectLock(TERMINATED, SHARED),
        createObjectLock(TERMINATED + 1, SHARED),
        createObjectLock(ALICE, SHARED));

    assertGranted(
        () -> createValidatingLocks(db.dataSource()).acquire(createObjectLock(ALICE, EXCLUSIVE)),
        "The other two readers have terminated, and Alice still cannot promote.");

    LockAssertions.assertLocks(
        findLocksOfRunningProcesses(db, LockKind.OBJECT),
        "Alice was told that she has an exclusive lock.",
        createObjectLock(ALICE, EXCLUSIVE));
  }

  @Check(step = 1, name = "a running reader among terminated ones keeps their lock, and is named")
  void runningHolderKeepsLockAndIsNamed(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(
        db, createObjectLock(TERMINATED, SHARED), createObjectLock(BOB, SHARED));

    assertDenied(
        BOB,
        () -> createValidatingLocks(db.dataSource()).acquire(createObjectLock(ALICE, EXCLUSIVE)),
        "Bob is still reading, and Alice was granted an exclusive lock.");

    assertThat(LockFixtures.findLocks(db))
        .withFailMessage("Bob's process is running, but his lock was deleted.")
        .contains(createObjectLock(BOB, SHARED));
  }

  @Check(step = 1, name = "a lock that does not overlap still does not conflict")
  void delegatesOverlapPredicate(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(
        db, new Lock(BOB, LockKind.LAYER, ITEM_ID, EXCLUSIVE, Optional.of(new Area(0, 0, 5, 5))));
    Lock disjointLock =
        new Lock(ALICE, LockKind.LAYER, ITEM_ID, EXCLUSIVE, Optional.of(new Area(10, 0, 15, 5)));

    assertGranted(
        () -> createValidatingLocks(db.dataSource()).acquire(disjointLock, held -> false),
        "Bob's area is elsewhere, yet Alice was denied.");
  }

  @Check(step = 1, name = "a process that has only just started is not treated as terminated")
  void newlyStartedProcessKeepsLock(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    long newProcessId = 1519;
    LockManager managerWithNewProcess =
        (requested, overlaps) -> {
          if (new Processes(db.dataSource()).find(newProcessId).isEmpty()) {
            db.execute(
                "INSERT INTO processes (id, user_name, program) VALUES (?, 'dan', 'MAP')",
                newProcessId);
            LockFixtures.insertLocks(db, createObjectLock(newProcessId, SHARED));
          }
          new ReadWriteLockManager(db.dataSource()).acquire(requested, overlaps);
        };

    assertDenied(
        newProcessId,
        () ->
            new ValidatingLockManager(db.dataSource(), managerWithNewProcess)
                .acquire(createObjectLock(ALICE, EXCLUSIVE), held -> true),
        "Dan started and got his lock while Alice's request was in progress. She was still granted"
            + " an exclusive lock.");
  }

  @Check(step = 1, name = "two processes that reclaim one stale lock do not both get it")
  void twoReclaim(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(ValidatingLockManagerTest::insertTerminatedHolder);
    assertMutualExclusion(
        race,
        (database, process) ->
            createValidatingLocks(database).acquire(createObjectLock(process, EXCLUSIVE)),
        "Alice and Bob both hold the lock: the slower request deleted the lock of a running"
            + " process.");
  }

  @Check(step = 1, name = "a database failure is not a denial")
  void failureIsReported(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(ValidatingLockManagerTest::insertTerminatedHolder);
    assertPropagatesEachFailure(
        race,
        (database, process) ->
            createValidatingLocks(database).acquire(createObjectLock(process, EXCLUSIVE)));
  }

  @Check(step = 1, name = "reclaiming an area keeps the locks of every running process")
  void reclaimKeepsRunningLocks(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    db.execute("UPDATE processes SET program = 'COMPRESS' WHERE id = ?", BOB);
    Lock bobsArea =
        new Lock(BOB, LockKind.LAYER, ITEM_ID, EXCLUSIVE, Optional.of(new Area(0, 0, 5, 5)));
    Lock requested =
        new Lock(ALICE, LockKind.LAYER, ITEM_ID, EXCLUSIVE, Optional.of(new Area(10, 0, 15, 5)));
    Lock alicesOtherLock = createObjectLock(ALICE, SHARED);
    LockFixtures.insertLocks(
        db,
        bobsArea,
        alicesOtherLock,
        new Lock(TERMINATED, LockKind.LAYER, ITEM_ID, SHARED, Optional.of(new Area(12, 0, 20, 5))));
    Locks locks = createValidatingLocks(db.dataSource());

    assertGranted(
        () -> locks.acquire(requested, held -> held.processId() != BOB),
        "Only a terminated process's area overlaps, yet Alice was denied.");
    assertDenied(
        BOB,
        () -> locks.acquire(new Lock(ALICE, LockKind.LAYER, ITEM_ID, SHARED)),
        "Bob's compress is running, but Alice was granted his area.");

    assertLocks(
        findLocksOfRunningProcesses(db, LockKind.LAYER),
        "A running process has lost or gained a lock.",
        bobsArea,
        requested);
    assertLocks(
        LockFixtures.findLocks(db, LockKind.OBJECT),
        "Alice has lost a lock of another kind.",
        alicesOtherLock);
  }

  @Check(step = 1, name = "a holder that terminates after one request does not block the next")
  void checksHolderForEachRequest(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, createObjectLock(BOB, EXCLUSIVE));
    Locks locks = createValidatingLocks(db.dataSource());
    assertDenied(
        BOB,
        () -> locks.acquire(createObjectLock(ALICE, SHARED)),
        "Bob is running, but Alice was granted his lock.");

    new Processes(db.dataSource()).remove(BOB);

    assertGranted(
        () -> locks.acquire(createObjectLock(ALICE, SHARED)),
        "Bob has terminated since Alice's first request, and she is still denied.");
  }

  @Check(step = 1, name = "a cleanup races with a process that starts and takes a lock")
  void cleanupRacesWithNewProcess(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(ValidatingLockManagerTest::insertTerminatedHolder);
    Lock dansLock = new Lock(1519, LockKind.OBJECT, ITEM_ID + 1, SHARED);
    race.actor(
        "Alice",
        () -> createValidatingLocks(race.dataSource()).acquire(createObjectLock(ALICE, EXCLUSIVE)));
    race.actor(
        "Dan",
        () ->
            Transactions.run(
                race.dataSource(),
                connection -> {
                  new QueryRunner()
                      .update(
                          connection,
                          "INSERT INTO processes (id, user_name, program) VALUES (1519, 'dan', 'MAP')");
                  LockRows.insert(connection, dansLock);
                }));

    race.check(
        db ->
            assertThat(LockFixtures.findLocks(db))
                .withFailMessage(
                    "Dan's process is running, but Alice's cleanup deleted his new lock.")
                .contains(dansLock));
  }

  @Check(step = 1, name = "a database failure does not cost a running process its lock")
  void failureKeepsRunningHolder(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(
        db -> {
          LockFixtures.insertProcesses(db);
          LockFixtures.insertLocks(db, createObjectLock(BOB, SHARED));
        });
    LockAssertions.assertReportsEachFailure(
        race,
        addRequestActor(
            race,
            ALICE,
            (database, process) ->
                createValidatingLocks(database).acquire(createObjectLock(process, EXCLUSIVE))));

    race.check(
        db ->
            assertThat(LockFixtures.findLocks(db))
                .withFailMessage("Bob's process is running, but his lock was deleted.")
                .contains(createObjectLock(BOB, SHARED)));
  }

  private static void insertTerminatedHolder(Database db) throws SQLException {
    LockFixtures.insertProcesses(db);
    LockFixtures.insertLocks(db, createObjectLock(TERMINATED, EXCLUSIVE));
  }

  private static List<Lock> findLocksOfRunningProcesses(Database db, LockKind kind)
      throws SQLException {
    return LockFixtures.findLocks(db, kind).stream()
        .filter(lock -> lock.processId() >= ALICE)
        .toList();
  }

  private static Locks createValidatingLocks(DataSource database) {
    return new Locks(
        database, new ValidatingLockManager(database, new ReadWriteLockManager(database)));
  }

  private static Lock createObjectLock(long processId, Mode mode) {
    return new Lock(processId, LockKind.OBJECT, ITEM_ID, mode);
  }
}
