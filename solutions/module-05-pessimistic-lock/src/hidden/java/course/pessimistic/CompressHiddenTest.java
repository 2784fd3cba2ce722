package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.FIRST_STATE;
import static course.pessimistic.LockFixtures.SUBDIVISION;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.Mode;
import course.pessimistic.versions.Compress;
import course.pessimistic.versions.MissingStateException;
import course.pessimistic.versions.StateReader;
import course.pessimistic.versions.StateTree;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;

@Exercise
class CompressHiddenTest {
  private static final long STATE_ID = 6_000_000_001L;

  @Check(step = 1, name = "any server can unlock a state, and unlocks nothing else")
  void unlockReleasesOnlyOwnSharedLock(Database db) throws Exception {
    insertChain(db, 2);
    Lock[] otherLocks = {
      createStateLock(CAROL, FIRST_STATE, SHARED),
      createStateLock(CAROL, STATE_ID + 1, EXCLUSIVE),
      createStateLock(BOB, STATE_ID, SHARED),
      new Lock(CAROL, LockKind.OBJECT, STATE_ID, SHARED)
    };
    LockFixtures.insertLocks(db, otherLocks);
    createReader(db).lockAndRead(CAROL, STATE_ID);
    createReader(db).lockAndRead(CAROL, STATE_ID);

    for (long stateId : List.of(STATE_ID, STATE_ID, STATE_ID + 1)) {
      createReader(db).unlock(CAROL, stateId);
      assertLocks(
          LockFixtures.findLocks(db),
          "Carol has finished reading one state, and needs her other locks.",
          otherLocks);
    }
  }

  @Check(step = 1, name = "a reader remembers neither the setting nor its locks nor the states")
  void readerCachesNothing(Database db) throws Exception {
    insertChain(db, 1);
    StateReader reader = createReader(db);
    StateTree tree = new StateTree(db.dataSource());
    tree.setAutoLocking(true);
    reader.read(CAROL, STATE_ID);
    tree.setAutoLocking(false);
    reader.read(CAROL, STATE_ID);
    reader.read(CAROL, FIRST_STATE);
    assertLocks(
        LockFixtures.findLocks(db),
        "Only Carol's first read had automatic locking, and she has not unlocked it.",
        createStateLock(CAROL, STATE_ID, SHARED));

    createReader(db).unlock(CAROL, STATE_ID);
    LockFixtures.insertLocks(db, createStateLock(BOB, STATE_ID, EXCLUSIVE));
    assertDenied(
        BOB,
        () -> reader.lockAndRead(CAROL, STATE_ID),
        "Carol read a state that Bob holds exclusively.");
    tree.delete(STATE_ID);
    assertThrowsException(
        MissingStateException.class,
        () -> reader.read(CAROL, STATE_ID),
        "Carol is shown a state that was deleted.");
  }

  @Check(step = 1, name = "a repeated read races with a compress")
  void repeatedReadKeepsLockThroughout(Race race) throws Exception {
    race.setUp(
        db -> {
          insertChain(db, 1);
          LockFixtures.insertLocks(db, createStateLock(CAROL, STATE_ID, SHARED));
        });
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    StateReader reader =
        new StateReader(scheduling.createLocks(), new StateTree(scheduling.createDataSource()));
    race.actor("Carol", () -> reader.lockAndRead(CAROL, STATE_ID))
        .mayThrow(MissingStateException.class);
    race.actor("Bob", scheduling::compressAtomically);

    race.check(
        db ->
            assertThat(findStateIds(db))
                .withFailMessage("Carol never unlocked her state, but it was deleted.")
                .contains(STATE_ID));
  }

  @Check(step = 1, name = "an editor's unlock races with a compress")
  void unlockKeepsExclusiveLockThroughout(Race race) throws Exception {
    race.setUp(
        db -> {
          insertChain(db, 1);
          LockFixtures.insertLocks(db, createStateLock(CAROL, STATE_ID, EXCLUSIVE));
        });
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    StateReader reader =
        new StateReader(scheduling.createLocks(), new StateTree(scheduling.createDataSource()));
    race.actor("Carol", () -> reader.unlock(CAROL, STATE_ID));
    race.actor("Bob", scheduling::compressAtomically);

    race.check(
        db ->
            assertThat(findStateIds(db))
                .withFailMessage(
                    "Carol's unsaved edit was deleted while she unlocked it as a reader.")
                .contains(STATE_ID));
  }

  @Check(
      step = 2,
      name =
          "a long history is compressed around locks of both modes, and each run has its own count")
  void compressesLongHistory(Database db) throws Exception {
    insertChain(db, 30);
    Lock[] locks = {
      createStateLock(ALICE, STATE_ID + 29, SHARED),
      createStateLock(BOB, STATE_ID + 10, EXCLUSIVE),
      new Lock(BOB, LockKind.OBJECT, STATE_ID + 5, EXCLUSIVE)
    };
    LockFixtures.insertLocks(db, locks);
    Compress compress = createCompress(db.dataSource(), db.dataSource());

    List<Integer> counts = List.of(compress.run(CAROL), compress.run(CAROL));

    assertThat(findStateIds(db))
        .withFailMessage(
            "Only the named state and the two locked ones are needed, but the states are %s.",
            findStateIds(db))
        .containsExactly(FIRST_STATE, STATE_ID + 10, STATE_ID + 29);
    assertThat(counts)
        .withFailMessage("Two runs removed 28 and 0 states, but report %s.", counts)
        .containsExactly(28, 0);
    assertLocks(
        LockFixtures.findLocks(db), "Compress must leave the locks as it found them.", locks);

    db.execute("DELETE FROM state_locks");
    assertThat(compress.run(CAROL))
        .withFailMessage("Two states are no longer locked, but compress does not remove both.")
        .isEqualTo(2);
  }

  @Check(step = 2, name = "a failure of any call to the tree leaves no lock")
  void eachTreeFailureLeavesNoLock(Database db) throws Exception {
    insertChain(db, 3);
    db.execute("UPDATE versions SET state_id = ? WHERE id = ?", STATE_ID + 2, SUBDIVISION);
    DataSource defectiveDataSource =
        Interceptor.around(
            db.dataSource(),
            call -> {
              if (call.isStep() && call.text().startsWith("DELETE")) {
                throw new IllegalStateException("A bug in the driver");
              }
              return call.proceed();
            });

    assertThrowsException(
        SQLException.class,
        () ->
            createCompress(db.dataSource(), LockFixtures.createFailingDataSource("INSERT", db))
                .run(CAROL),
        "Nobody is told that a trim failed.");
    assertLocks(LockFixtures.findLocks(db), "A trim failed, and now nobody can read that state.");
    assertThrowsException(
        IllegalStateException.class,
        () -> createCompress(db.dataSource(), defectiveDataSource).run(CAROL),
        "Nobody is told that a trim failed.");
    assertLocks(
        LockFixtures.findLocks(db),
        "A trim threw a runtime exception, and now nobody can read that state.");
  }

  @Check(step = 2, name = "a lock request or a release that fails throws")
  void lockFailureIsReported(Database db) throws Exception {
    insertChain(db, 1);
    for (String failingSql : List.of("INSERT", "DELETE")) {
      assertThrowsException(
          SQLException.class,
          () ->
              createCompress(LockFixtures.createFailingDataSource(failingSql, db), db.dataSource())
                  .run(CAROL),
          "Nobody is told that the lock table failed during a compress.");
    }
  }

  @Check(step = 2, name = "two compresses race")
  void twoCompresses(Race race) throws Exception {
    race.setUp(db -> insertChain(db, 1));
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    Compress compress =
        new Compress(scheduling.createLocks(), new StateTree(scheduling.createDataSource()));
    Actor<Integer> alice = race.actor("Alice", () -> compress.run(ALICE));
    Actor<Integer> bob = race.actor("Bob", () -> compress.run(BOB));

    race.check(
        db -> {
          assertThat(alice.result() + bob.result())
              .withFailMessage(
                  "One state could be removed, but the runs report %s and %s.",
                  alice.result(), bob.result())
              .isEqualTo(1);
          assertLocks(
              LockFixtures.findLocks(db),
              "Both runs have finished, and their locks still exclude readers.");
        });
  }

  /** Inserts {@code length} unnamed states, each the child of the previous one. */
  private static void insertChain(Database db, int length) throws SQLException {
    LockFixtures.insertVersions(db);
    for (int index = 0; index < length; index++) {
      LockFixtures.insertState(
          db, STATE_ID + index, index == 0 ? FIRST_STATE : STATE_ID + index - 1, "Owner " + index);
    }
  }

  private static List<Long> findStateIds(Database db) throws SQLException {
    return db.column(Long.class, "SELECT id FROM states ORDER BY id");
  }

  private static StateReader createReader(Database db) {
    return new StateReader(
        LockFixtures.createLocks(db.dataSource()), new StateTree(db.dataSource()));
  }

  private static Compress createCompress(DataSource lockDataSource, DataSource treeDataSource) {
    return new Compress(LockFixtures.createLocks(lockDataSource), new StateTree(treeDataSource));
  }

  private static Lock createStateLock(long processId, long stateId, Mode mode) {
    return new Lock(processId, LockKind.STATE, stateId, mode);
  }
}
