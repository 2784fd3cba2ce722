package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertThrowsException;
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
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Mode;
import course.pessimistic.versions.EditSessionException;
import course.pessimistic.versions.Editor;
import course.pessimistic.versions.Versions;
import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class EditorHiddenTest {
  @Check(step = 1, name = "any server can serve the next call of a session")
  void sessionMovesBetweenServers(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    Editor first = createEditor(db);
    first.startEditing(CAROL, DEFAULT);
    createEditor(db).stopEditing(CAROL);
    assertLocks(
        LockFixtures.findLocks(db),
        "Carol stopped editing on another server, and her lock remains.");

    createEditor(db).startEditing(CAROL, SUBDIVISION);
    first.reconcile(CAROL);
    assertLocks(
        LockFixtures.findLocks(db),
        "Carol has reconciled Subdivision.",
        createVersionLock(CAROL, SUBDIVISION, EXCLUSIVE));
    createEditor(db).post(CAROL);
    assertLocks(
        LockFixtures.findLocks(db), "Carol posted on another server, and her lock remains.");
  }

  @Check(step = 1, name = "a session on the parent version is independent of one on its child")
  void locksOnlyEditedVersion(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    Editor editor = createEditor(db);
    editor.startEditing(CAROL, SUBDIVISION);
    editor.startEditing(BOB, DEFAULT);

    assertGranted(
        () -> editor.reconcile(CAROL), "Carol cannot reconcile because Bob edits another version.");
    assertGranted(() -> editor.reconcile(CAROL), "Carol cannot reconcile a second time.");
    editor.post(CAROL);

    assertLocks(
        LockFixtures.findLocks(db),
        "Carol has posted, and Bob is still editing Default.",
        createVersionLock(BOB, DEFAULT, SHARED));
  }

  @Check(step = 1, name = "a release that fails after a stop throws")
  void failedReleaseIsReported(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    createEditor(db).startEditing(CAROL, SUBDIVISION);
    Editor editor =
        new Editor(
            LockFixtures.createLocks(LockFixtures.createFailingDataSource("DELETE", db)),
            new Versions(db.dataSource()));

    assertThrowsException(
        SQLException.class,
        () -> editor.stopEditing(CAROL),
        "Carol is not told that her lock still prevents every reconcile.");
  }

  @Check(
      step = 2,
      name = "a post or a stop releases many states, and no lock from outside the session")
  void releasesOnlySessionLocks(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    Lock[] otherLocks = {
      new Lock(CAROL, LockKind.STATE, FIRST_STATE, SHARED),
      new Lock(CAROL, LockKind.TABLE, SUBDIVISION, EXCLUSIVE),
      new Lock(CAROL, LockKind.LAYER, 601, EXCLUSIVE)
    };
    LockFixtures.insertLocks(db, otherLocks);
    createEditor(db).startEditing(CAROL, SUBDIVISION);
    for (int index = 0; index < 20; index++) {
      createEditor(db).edit(CAROL, LOT_1, "O'Neill " + index);
    }
    createEditor(db).stopEditing(CAROL);
    assertLocks(
        LockFixtures.findLocks(db),
        "Stopping releases the locks of Carol's session, and nothing else.",
        otherLocks);

    createEditor(db).startEditing(CAROL, SUBDIVISION);
    createEditor(db).edit(CAROL, LOT_1, "King");
    createEditor(db).reconcile(CAROL);
    createEditor(db).edit(CAROL, LOT_2, "Byron");
    createEditor(db).post(CAROL);
    assertLocks(
        LockFixtures.findLocks(db),
        "Posting releases the locks of Carol's session, and nothing else.",
        otherLocks);
  }

  @Check(step = 2, name = "a denied, rejected or failed call keeps the session's states locked")
  void unsuccessfulCallsKeepLocks(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    Editor editor = createEditor(db);
    editor.startEditing(CAROL, SUBDIVISION);
    Lock stateLock = new Lock(CAROL, LockKind.STATE, editor.edit(CAROL, LOT_1, "King"), EXCLUSIVE);
    Editor failingEditor =
        new Editor(
            LockFixtures.createLocks(db.dataSource()),
            new Versions(LockFixtures.createFailingDataSource("INSERT", db)));

    editor.startEditing(BOB, SUBDIVISION);
    assertDenied(BOB, () -> editor.reconcile(CAROL), "Carol reconciled while Bob was editing.");
    editor.stopEditing(BOB);
    assertThrowsException(
        EditSessionException.class, () -> editor.post(CAROL), "Carol posted without a reconcile.");
    assertThrowsException(
        SQLException.class,
        () -> failingEditor.edit(CAROL, LOT_2, "Byron"),
        "Carol is not told that her edit failed.");
    assertThrowsException(
        SQLException.class,
        () -> failingEditor.reconcile(CAROL),
        "Carol is not told that her reconcile failed.");

    assertThat(LockFixtures.findLocks(db))
        .withFailMessage("Carol's session continues, but compress can delete her unsaved edit.")
        .contains(stateLock);
    assertThat(LockFixtures.findLocks(db, LockKind.OBJECT))
        .withFailMessage("Carol's session continues, but others can reconcile her version.")
        .isNotEmpty();
  }

  @Check(step = 2, name = "an edit whose state lock is denied adds no unlocked state")
  void deniedStateLockAddsNoState(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    Editor editor = createEditor(db);
    editor.startEditing(CAROL, SUBDIVISION);
    LockFixtures.insertLocks(db, new Lock(BOB, LockKind.STATE, 601, SHARED));

    // The edit may be denied, or may use another id.
    catchThrowableOfType(LockedException.class, () -> editor.edit(CAROL, LOT_1, "King"));

    assertThat(db.column(Long.class, "SELECT id FROM states"))
        .withFailMessage(
            "Carol's edit is state 601, which she does not hold, so compress can delete it.")
        .doesNotContain(601L);
  }

  private static Editor createEditor(Database db) {
    return new Editor(LockFixtures.createLocks(db.dataSource()), new Versions(db.dataSource()));
  }

  private static Lock createVersionLock(long processId, long versionId, Mode mode) {
    return new Lock(processId, LockKind.OBJECT, versionId, mode);
  }
}
