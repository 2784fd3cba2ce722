package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.DEFAULT;
import static course.pessimistic.LockFixtures.FIRST_STATE;
import static course.pessimistic.LockFixtures.LOT_1;
import static course.pessimistic.LockFixtures.LOT_2;
import static course.pessimistic.LockFixtures.SUBDIVISION;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Mode;
import course.pessimistic.versions.Compress;
import course.pessimistic.versions.MissingStateException;
import course.pessimistic.versions.StateReader;
import course.pessimistic.versions.StateTree;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

/**
 * Both versions reference state 501. State 502 is its child, and state 503, where it exists, is the
 * child of 502.
 */
@Exercise
class CompressTest {
  private static final long PARENT_STATE = 502;
  private static final long CHILD_STATE = 503;

  @Check(step = 1, name = "a read races with a compress")
  void readerMeetsCompress(Race race) throws Exception {
    race.setUp(CompressTest::insertOneUnnamedState);
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    StateReader reader =
        new StateReader(scheduling.createLocks(), new StateTree(scheduling.createDataSource()));
    Actor<?> alice =
        race.actor("Alice", () -> reader.lockAndRead(ALICE, PARENT_STATE))
            .mayThrow(MissingStateException.class);
    race.actor("Bob", scheduling::compressAtomically);

    race.check(db -> assertReaderStateExists(db, alice));
  }

  @Check(step = 1, name = "readers share a state until each unlocks it")
  void readersShareStateUntilUnlock(Database db) throws Exception {
    StateReader reader = createReader(db);

    assertThat(reader.lockAndRead(ALICE, PARENT_STATE))
        .withFailMessage("Alice is not shown the owners of state 502.")
        .isEqualTo(Map.of(LOT_1, "King", LOT_2, "O'Brien"));
    assertGranted(
        () -> reader.lockAndRead(BOB, PARENT_STATE),
        "Bob cannot read a state because Alice is reading it.");
    reader.lockAndRead(ALICE, FIRST_STATE);
    reader.unlock(ALICE, PARENT_STATE);

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice unlocked state 502, which must release her lock on it and no other lock.",
        createStateLock(BOB, PARENT_STATE, SHARED),
        createStateLock(ALICE, FIRST_STATE, SHARED));
  }

  @Check(step = 1, name = "a plain read locks only while automatic locking is on")
  void plainReadLocksOnlyWithAutoLocking(Database db) throws Exception {
    StateReader reader = createReader(db);
    Lock editorLock = createStateLock(BOB, PARENT_STATE, EXCLUSIVE);
    LockFixtures.insertLocks(db, editorLock);

    assertGranted(
        () ->
            assertThat(reader.read(ALICE, PARENT_STATE))
                .withFailMessage("Alice is not shown the owners of state 502.")
                .containsEntry(LOT_1, "King"),
        "Automatic locking is off, yet Alice's read was denied.");
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Automatic locking is off, yet a read acquired a lock.",
        editorLock);

    new StateTree(db.dataSource()).setAutoLocking(true);
    assertDenied(
        BOB,
        () -> reader.read(ALICE, PARENT_STATE),
        "Automatic locking is on, yet Alice read a state that Bob holds exclusively.");
    assertThat(reader.read(ALICE, FIRST_STATE))
        .withFailMessage("Alice is not shown the owners of state 501.")
        .containsEntry(LOT_1, "Lovelace");
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Automatic locking is on, so Alice's read must protect its state.",
        editorLock,
        createStateLock(ALICE, FIRST_STATE, SHARED));
  }

  @Check(step = 1, name = "reading a deleted state leaves no lock")
  void readingDeletedStateLeavesNoLock(Database db) throws Exception {
    StateReader reader = createReader(db);

    LockAssertions.assertThrowsException(
        MissingStateException.class,
        () -> reader.lockAndRead(ALICE, CHILD_STATE),
        "Alice is not told that there is no state 503.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice holds a lock that she does not know of, so she will never release it.");
  }

  @Check(step = 1, name = "an editor who reads their own state keeps it exclusively")
  void unlockKeepsOwnExclusiveLock(Database db) throws Exception {
    StateReader reader = createReader(db);
    LockFixtures.insertLocks(db, createStateLock(ALICE, PARENT_STATE, EXCLUSIVE));

    reader.lockAndRead(ALICE, PARENT_STATE);
    reader.unlock(ALICE, PARENT_STATE);

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice only read her unsaved edit, and now compress can delete it.",
        createStateLock(ALICE, PARENT_STATE, EXCLUSIVE));
  }

  @Check(step = 2, name = "a locked state is not deleted, and the rest is still compressed")
  void lockedLeafIsNotDeleted(Database db) throws Exception {
    insertTwoUnnamedStates(db);
    LockFixtures.insertLocks(db, createStateLock(ALICE, CHILD_STATE, EXCLUSIVE));

    int removedCount = runCompress(db, db.dataSource());

    assertStateIds(
        db,
        "State 503 is Alice's unsaved edit, and 502 can be trimmed into it.",
        FIRST_STATE,
        CHILD_STATE);
    assertThat(removedCount)
        .withFailMessage("One state was removed, but compress reports %s.", removedCount)
        .isEqualTo(1);
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Compress must leave the locks as it found them.",
        createStateLock(ALICE, CHILD_STATE, EXCLUSIVE));
  }

  @Check(step = 2, name = "a state that someone is reading is not trimmed")
  void lockedParentIsNotTrimmed(Database db) throws Exception {
    insertTwoUnnamedStates(db);
    db.execute("UPDATE versions SET state_id = ? WHERE id = ?", CHILD_STATE, SUBDIVISION);
    LockFixtures.insertLocks(db, createStateLock(ALICE, PARENT_STATE, SHARED));

    runCompress(db, db.dataSource());

    assertStateIds(db, "Alice is reading state 502.", FIRST_STATE, PARENT_STATE, CHILD_STATE);
  }

  @Check(step = 2, name = "every unlocked state is removed, unless the tree needs it")
  void removesUnlockedUnreferencedStates(Database db) throws Exception {
    insertTwoUnnamedStates(db);
    for (long version : List.of(DEFAULT, SUBDIVISION)) {
      LockFixtures.insertState(db, version + 150, FIRST_STATE, "Babbage");
      db.execute("UPDATE versions SET state_id = ? WHERE id = ?", version + 150, version);
    }

    int removedCount = runCompress(db, db.dataSource());

    assertStateIds(
        db,
        "The versions reference 551 and 552, which branch from 501. Nobody needs the others.",
        FIRST_STATE,
        551L,
        552L);
    assertThat(removedCount)
        .withFailMessage("Two states were removed, but compress reports %s.", removedCount)
        .isEqualTo(2);
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db), "Compress has finished, and its locks still exclude readers.");
  }

  @Check(step = 2, name = "a compress that fails leaves no lock")
  void failureLeavesNoLock(Database db) throws Exception {
    insertTwoUnnamedStates(db);

    LockAssertions.assertThrowsException(
        SQLException.class,
        () -> runCompress(db, LockFixtures.createFailingDataSource("DELETE", db)),
        "Nobody is told that compress failed.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Compress failed, and now nobody can read the state that it was working on.");
  }

  @Check(step = 2, name = "a compress races with a read")
  void compressMeetsReader(Race race) throws Exception {
    race.setUp(CompressTest::insertOneUnnamedState);
    Actor<?> alice = addReaderAndCompress(race);

    race.check(db -> assertReaderStateExists(db, alice));
  }

  @Check(step = 1, name = "a read that fails keeps the locks that the process had")
  void failedReadKeepsEarlierLocks(Database db) throws Exception {
    StateReader reader = createReader(db);
    reader.lockAndRead(ALICE, PARENT_STATE);
    new StateTree(db.dataSource()).setAutoLocking(true);
    StateReader failingReader =
        new StateReader(
            LockFixtures.createLocks(db.dataSource()),
            new StateTree(LockFixtures.createUnavailableDataSource(db)));

    assertThrowsException(
        SQLException.class,
        () -> failingReader.lockAndRead(ALICE, PARENT_STATE),
        "The database failed, and Alice is not told.");
    assertThrowsException(
        MissingStateException.class,
        () -> reader.read(ALICE, CHILD_STATE),
        "Alice is not told that there is no state 503.");

    assertLocks(
        LockFixtures.findLocks(db),
        "A failed read changed Alice's locks. She still relies on state 502, and on no other.",
        createStateLock(ALICE, PARENT_STATE, SHARED));
  }

  @Check(step = 1, name = "a read with automatic locking races with a compress")
  void automaticReadRacesWithCompress(Race race) throws Exception {
    race.setUp(
        db -> {
          insertOneUnnamedState(db);
          new StateTree(db.dataSource()).setAutoLocking(true);
        });
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    StateReader reader =
        new StateReader(scheduling.createLocks(), new StateTree(scheduling.createDataSource()));
    Actor<?> alice =
        race.actor("Alice", () -> reader.read(ALICE, PARENT_STATE))
            .mayThrow(MissingStateException.class);
    race.actor("Bob", scheduling::compressAtomically);

    race.check(db -> assertReaderStateExists(db, alice));
  }

  @Check(step = 2, name = "children are removed before their parent")
  void removesNewestStateFirst(Database db) throws Exception {
    insertTwoUnnamedStates(db);
    LockFixtures.insertState(db, CHILD_STATE + 1, PARENT_STATE, "Babbage");

    runCompress(db, db.dataSource());

    assertStateIds(
        db, "Nobody needs state 502 once its children 503 and 504 are deleted.", FIRST_STATE);
  }

  @Check(step = 2, name = "a trim races with a read")
  void trimRacesWithReader(Race race) throws Exception {
    race.setUp(
        db -> {
          insertTwoUnnamedStates(db);
          db.execute("UPDATE versions SET state_id = ? WHERE id = ?", CHILD_STATE, SUBDIVISION);
        });
    Actor<?> alice = addReaderAndCompress(race);

    race.check(
        db -> {
          if (alice.succeeded()) {
            assertStateIds(
                db,
                "Alice holds a lock on state 502 and has read it, so she relies on it.",
                FIRST_STATE,
                PARENT_STATE,
                CHILD_STATE);
          }
        });
  }

  /** Adds Alice, who locks and reads state 502, and Bob, who compresses. Returns Alice. */
  private static Actor<?> addReaderAndCompress(Race race) throws Exception {
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    StateTree tree = new StateTree(scheduling.createDataSource());
    Actor<?> alice =
        race.actor(
                "Alice",
                () -> {
                  scheduling.createLocks().acquire(createStateLock(ALICE, PARENT_STATE, SHARED));
                  return tree.owners(PARENT_STATE);
                })
            .mayThrow(LockedException.class)
            .mayThrow(MissingStateException.class);
    race.actor("Bob", () -> new Compress(scheduling.createLocks(), tree).run(BOB));
    return alice;
  }

  private static void assertReaderStateExists(Database db, Actor<?> alice) throws SQLException {
    if (alice.succeeded()) {
      assertStateIds(
          db,
          "Alice holds a lock on state 502 and has read it, so she relies on it.",
          FIRST_STATE,
          PARENT_STATE);
    }
  }

  private static void assertStateIds(Database db, String situation, Long... expected)
      throws SQLException {
    List<Long> states = db.column(Long.class, "SELECT id FROM states ORDER BY id");
    assertThat(states)
        .withFailMessage(
            "%s The states should be %s, but are %s.", situation, List.of(expected), states)
        .containsExactly(expected);
  }

  private static int runCompress(Database db, DataSource treeDataSource) throws SQLException {
    return new Compress(LockFixtures.createLocks(db.dataSource()), new StateTree(treeDataSource))
        .run(CAROL);
  }

  private static StateReader createReader(Database db) throws SQLException {
    insertOneUnnamedState(db);
    return new StateReader(
        LockFixtures.createLocks(db.dataSource()), new StateTree(db.dataSource()));
  }

  private static void insertOneUnnamedState(Database db) throws SQLException {
    LockFixtures.insertVersions(db);
    LockFixtures.insertState(db, PARENT_STATE, FIRST_STATE, "King");
  }

  private static void insertTwoUnnamedStates(Database db) throws SQLException {
    insertOneUnnamedState(db);
    LockFixtures.insertState(db, CHILD_STATE, PARENT_STATE, "Byron");
  }

  private static Lock createStateLock(long processId, long stateId, Mode mode) {
    return new Lock(processId, LockKind.STATE, stateId, mode);
  }
}
