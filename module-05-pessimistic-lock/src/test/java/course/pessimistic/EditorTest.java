package course.pessimistic;

import static course.pessimistic.LockAssertions.addRequestActor;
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
import course.pessimistic.versions.EditConflictException;
import course.pessimistic.versions.EditSessionException;
import course.pessimistic.versions.Editor;
import course.pessimistic.versions.MissingStateException;
import course.pessimistic.versions.StateTree;
import course.pessimistic.versions.Versions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class EditorTest {

  @Check(step = 1, name = "nobody can reconcile while another is editing")
  void reconcileIsDeniedWhileAnotherProcessEdits(Database db) throws Exception {
    Editor editor = startAliceSession(db);
    editor.edit(ALICE, LOT_1, "King");
    assertGranted(
        () -> editor.startEditing(BOB, SUBDIVISION),
        "Bob cannot edit a version because Alice is editing it.");

    assertDenied(
        BOB,
        () -> editor.reconcile(ALICE),
        "Alice reconciled while Bob was editing, so his session is on an obsolete branch.");

    assertThat(getOwners(db, SUBDIVISION))
        .withFailMessage("Alice's reconcile was denied, but the version has changed.")
        .containsEntry(LOT_1, "Lovelace");
    LockAssertions.assertLocks(
        findObjectLocks(db),
        "Both are still editing, but the denied reconcile changed their locks.",
        createVersionLock(ALICE, SHARED),
        createVersionLock(BOB, SHARED));
  }

  @Check(step = 1, name = "nobody can start editing between a reconcile and its post")
  void versionStaysLockedFromReconcileUntilPost(Database db) throws Exception {
    Editor editor = startAliceSession(db);
    editor.edit(ALICE, LOT_1, "King");
    assertGranted(() -> editor.reconcile(ALICE), "Alice is the only editor, and cannot reconcile.");

    assertDenied(
        ALICE,
        () -> editor.startEditing(BOB, SUBDIVISION),
        "Bob can add edits to the version, and Alice will post them unseen.");
    assertThat(new Versions(db.dataSource()).findSession(BOB))
        .withFailMessage("Bob was denied, but he still has a session.")
        .isEmpty();
    assertGranted(
        () -> editor.startEditing(CAROL, DEFAULT),
        "Carol cannot edit another version because of Alice's reconcile.");
    editor.post(ALICE);

    assertThat(getOwners(db, DEFAULT))
        .withFailMessage("Alice posted, but Default does not show her edit.")
        .containsEntry(LOT_1, "King");
    assertGranted(
        () -> editor.startEditing(BOB, SUBDIVISION),
        "Alice has posted, and Bob still cannot edit.");
  }

  @Check(step = 1, name = "stopping saves the edits and releases only that session's lock")
  void stopSavesEditsAndReleasesOwnLock(Database db) throws Exception {
    Editor editor = startAliceSession(db);
    editor.startEditing(BOB, SUBDIVISION);
    editor.edit(BOB, LOT_2, "Turing");

    editor.stopEditing(BOB);
    assertThat(getOwners(db, SUBDIVISION))
        .withFailMessage("Bob stopped editing, and his edit was not saved.")
        .containsEntry(LOT_2, "Turing");
    LockAssertions.assertLocks(
        findObjectLocks(db),
        "Bob's stop must release his lock on the version, and leave Alice's.",
        createVersionLock(ALICE, SHARED));

    editor.reconcile(ALICE);
    editor.stopEditing(ALICE);
    LockAssertions.assertLocks(
        findObjectLocks(db), "Alice reconciled and then stopped, and nobody else can ever edit.");
  }

  @Check(step = 1, name = "a post or a stop that fails keeps the version locked")
  void failedPostOrStopKeepsVersionLock(Database db) throws Exception {
    startAliceSession(db).reconcile(ALICE);

    assertPostAndStopPropagateFailure(db);

    LockAssertions.assertLocks(
        findObjectLocks(db),
        "Alice's session continues, but others can now edit the version that she reconciled.",
        createVersionLock(ALICE, EXCLUSIVE));
  }

  @Check(step = 1, name = "two editors reconcile concurrently")
  void twoReconcile(Race race) throws Exception {
    race.setUp(db -> startAliceSession(db).startEditing(BOB, SUBDIVISION));
    Editor editor = createEditor(new MethodLevelScheduling(race));
    LockAssertions.LockRequest reconcile = (database, process) -> editor.reconcile(process);
    List<Actor<Void>> editors =
        List.of(
            LockAssertions.addRequestActor(race, ALICE, reconcile),
            LockAssertions.addRequestActor(race, BOB, reconcile));

    race.check(
        db ->
            assertThat(editors)
                .withFailMessage("One of them reconciled while the other was still editing.")
                .noneMatch(Actor::succeeded));
  }

  @Check(step = 1, name = "a post races with a new editor")
  void postMeetsEditor(Race race) throws Exception {
    race.setUp(db -> startAliceSession(db).reconcile(ALICE));
    Editor editor = createEditor(new MethodLevelScheduling(race));
    race.actor("Alice", () -> editor.post(ALICE));
    race.actor(
            "Bob",
            () -> {
              editor.startEditing(BOB, SUBDIVISION);
              editor.edit(BOB, LOT_2, "Turing");
              editor.stopEditing(BOB);
            })
        .mayThrow(LockedException.class);

    race.check(
        db ->
            assertThat(getOwners(db, DEFAULT))
                .withFailMessage("Alice's post published an edit of Bob's that she never saw.")
                .containsEntry(LOT_2, "O'Brien"));
  }

  @Check(step = 1, name = "a stop races with a reconcile")
  void stopMeetsReconcile(Race race) throws Exception {
    race.setUp(
        db -> {
          Editor editor = startAliceSession(db);
          editor.startEditing(BOB, SUBDIVISION);
          editor.edit(BOB, LOT_2, "Turing");
        });
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    Editor editor = createEditor(scheduling);
    Actor<Boolean> bobWasEditing =
        race.actor(
                "Alice",
                () -> {
                  editor.reconcile(ALICE);
                  return new Versions(scheduling.createDataSource()).findSession(BOB).isPresent();
                })
            .mayThrow(LockedException.class);
    race.actor("Bob", () -> editor.stopEditing(BOB));

    race.check(
        db ->
            assertThat(bobWasEditing.succeeded() && bobWasEditing.result())
                .withFailMessage(
                    "Alice reconciled before Bob's edits were saved. They will land in a version"
                        + " that she has already reviewed.")
                .isFalse());
  }

  @Check(step = 2, name = "an edit races with a compress")
  void editMeetsCompress(Race race) throws Exception {
    race.setUp(EditorTest::startAliceSession);
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    Actor<Long> alice =
        race.actor("Alice", () -> createEditor(scheduling).edit(ALICE, LOT_1, "King"));
    race.actor("Bob", scheduling::compressAtomically);

    race.check(
        db ->
            assertThat(db.column(Long.class, "SELECT id FROM states"))
                .withFailMessage(
                    "Alice's unsaved edit was state %s, and that state does not exist.",
                    alice.result())
                .contains(alice.result()));
  }

  @Check(step = 2, name = "every edit's state is held exclusively until the session stops")
  void stateLocksAreHeldUntilStop(Database db) throws Exception {
    Editor editor = startAliceSession(db);
    editor.startEditing(BOB, SUBDIVISION);
    Lock first = createStateLock(ALICE, editor.edit(ALICE, LOT_1, "King"));
    Lock second = createStateLock(ALICE, editor.edit(ALICE, LOT_1, "Byron"));
    Lock bobsLock = createStateLock(BOB, editor.edit(BOB, LOT_2, "Turing"));
    Lock readLock = createStateLock(ALICE, FIRST_STATE).as(SHARED);
    LockFixtures.insertLocks(db, readLock);
    LockAssertions.assertLocks(
        findStateLocks(db),
        "Compress could delete a state that an editor still needs.",
        first,
        second,
        bobsLock,
        readLock);

    createEditor(db).stopEditing(ALICE);

    LockAssertions.assertLocks(
        findStateLocks(db),
        "Alice's stop, on another server, must release the states of her edits and no other.",
        bobsLock,
        readLock);
  }

  @Check(step = 2, name = "the states stay held through a reconcile and a failure, until the post")
  void stateLocksAreHeldUntilPost(Database db) throws Exception {
    Editor editor = startAliceSession(db);
    Lock edit = createStateLock(ALICE, editor.edit(ALICE, LOT_1, "King"));
    editor.reconcile(ALICE);
    assertPostAndStopPropagateFailure(db);
    LockAssertions.assertLocks(
        findStateLocks(db),
        "Alice's post and stop failed, so her session continues, but compress can delete its state.",
        edit);
    Lock readLock = createStateLock(ALICE, FIRST_STATE).as(SHARED);
    LockFixtures.insertLocks(db, readLock);

    createEditor(db).post(ALICE);

    LockAssertions.assertLocks(
        findStateLocks(db),
        "Alice's post must release the state of her edit, and keep the one that she is reading.",
        readLock);
  }

  @Check(step = 2, name = "a stop races with a compress")
  void stopMeetsCompress(Race race) throws Exception {
    race.setUp(db -> startAliceSession(db).edit(ALICE, LOT_1, "King"));
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    race.actor("Alice", () -> createEditor(scheduling).stopEditing(ALICE))
        .mayThrow(MissingStateException.class);
    race.actor("Bob", scheduling::compressAtomically);

    race.check(
        db ->
            assertThat(getOwners(db, SUBDIVISION))
                .withFailMessage("Alice's edit was deleted just before it could be saved.")
                .containsEntry(LOT_1, "King"));
  }

  @Check(step = 1, name = "a rejected post, reconcile or stop keeps the version locked")
  void rejectedCallKeepsVersionLock(Database db) throws Exception {
    Editor editor = startAliceSession(db);
    assertThrowsException(
        EditSessionException.class, () -> editor.post(ALICE), "Alice posted without a reconcile.");
    assertLocks(
        findObjectLocks(db),
        "Alice's session continues after her rejected post, but her lock has changed.",
        createVersionLock(ALICE, SHARED));

    editor.reconcile(ALICE);
    editor.edit(ALICE, LOT_1, "King");
    LockFixtures.insertState(db, 550, FIRST_STATE, "Byron");
    db.execute("UPDATE versions SET state_id = 550");
    assertThrowsException(
        EditConflictException.class,
        () -> editor.reconcile(ALICE),
        "Alice is not shown that her edit conflicts.");
    assertThrowsException(
        EditConflictException.class,
        () -> editor.stopEditing(ALICE),
        "Alice is not shown that her edit conflicts.");

    assertLocks(
        findObjectLocks(db),
        "Others can edit the version that Alice reconciled: a rejected call changed her lock.",
        createVersionLock(ALICE, EXCLUSIVE));
  }

  @Check(step = 1, name = "a reconcile races with a new editor")
  void reconcileRacesWithEditor(Race race) throws Exception {
    race.setUp(EditorTest::startAliceSession);
    Editor editor = createEditor(new MethodLevelScheduling(race));
    Actor<Void> alice =
        addRequestActor(race, ALICE, (database, process) -> editor.reconcile(process));
    Actor<Void> bob =
        addRequestActor(
            race, BOB, (database, process) -> editor.startEditing(process, SUBDIVISION));

    race.check(
        db ->
            assertThat(
                    alice.succeeded() && new Versions(db.dataSource()).findSession(BOB).isPresent())
                .withFailMessage(
                    "Alice has reconciled, but %s has a session, so she can post edits that she never saw.",
                    bob.name())
                .isFalse());
  }

  @Check(step = 2, name = "a post races with a compress")
  void postRacesWithCompress(Race race) throws Exception {
    race.setUp(
        db -> {
          Editor editor = startAliceSession(db);
          editor.reconcile(ALICE);
          editor.edit(ALICE, LOT_1, "King");
        });
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    race.actor("Alice", () -> createEditor(scheduling).post(ALICE))
        .mayThrow(MissingStateException.class);
    race.actor("Bob", scheduling::compressAtomically);

    race.check(
        db ->
            assertThat(getOwners(db, DEFAULT))
                .withFailMessage("Alice's last edit was deleted just before it could be posted.")
                .containsEntry(LOT_1, "King"));
  }

  private static void assertPostAndStopPropagateFailure(Database db) throws Exception {
    Editor failingEditor =
        new Editor(
            LockFixtures.createLocks(db.dataSource()),
            new Versions(LockFixtures.createFailingDataSource("UPDATE", db)));
    LockAssertions.assertThrowsException(
        SQLException.class,
        () -> failingEditor.post(ALICE),
        "Alice is not told that her post failed.");
    LockAssertions.assertThrowsException(
        SQLException.class,
        () -> failingEditor.stopEditing(ALICE),
        "Alice is not told that her edits were not saved.");
  }

  private static Editor startAliceSession(Database db) throws Exception {
    LockFixtures.insertVersions(db);
    Editor editor = createEditor(db);
    editor.startEditing(ALICE, SUBDIVISION);
    return editor;
  }

  private static Editor createEditor(Database db) {
    return new Editor(LockFixtures.createLocks(db.dataSource()), new Versions(db.dataSource()));
  }

  private static Editor createEditor(MethodLevelScheduling scheduling) {
    return new Editor(scheduling.createLocks(), new Versions(scheduling.createDataSource()));
  }

  private static Map<Long, String> getOwners(Database db, long versionId) throws SQLException {
    return new StateTree(db.dataSource())
        .owners(db.value(Long.class, "SELECT state_id FROM versions WHERE id = ?", versionId));
  }

  private static List<Lock> findObjectLocks(Database db) throws SQLException {
    return LockFixtures.findLocks(db, LockKind.OBJECT);
  }

  private static List<Lock> findStateLocks(Database db) throws SQLException {
    return LockFixtures.findLocks(db, LockKind.STATE);
  }

  private static Lock createVersionLock(long processId, Mode mode) {
    return new Lock(processId, LockKind.OBJECT, SUBDIVISION, mode);
  }

  private static Lock createStateLock(long processId, long stateId) {
    return new Lock(processId, LockKind.STATE, stateId, EXCLUSIVE);
  }
}
