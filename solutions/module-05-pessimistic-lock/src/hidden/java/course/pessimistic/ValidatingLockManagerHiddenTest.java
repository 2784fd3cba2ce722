package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockManager;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.ReadWriteLockManager;
import course.pessimistic.locks.ValidatingLockManager;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class ValidatingLockManagerHiddenTest {
  @Check(
      step = 1,
      name =
          "120 terminated readers, with lower and higher ids than the running processes, block no request")
  void manyTerminatedReadersBlockNoRequest(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    for (long terminatedId = 1_000; terminatedId < 2_200; terminatedId += 10) {
      LockFixtures.insertLocks(db, new Lock(terminatedId, LockKind.STATE, 9_001, SHARED));
    }
    LockManager manager =
        new ValidatingLockManager(db.dataSource(), new ReadWriteLockManager(db.dataSource()));

    assertGranted(
        () -> manager.acquire(new Lock(CAROL, LockKind.STATE, 9_001, EXCLUSIVE), held -> true),
        "Every other holder has terminated, and Carol is still denied.");
  }

  @Check(step = 1, name = "a running holder before and after terminated ones keeps every lock")
  void runningHolderIsNamedInAnyPosition(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    long running = 5_000_000_001L;
    db.execute(
        "INSERT INTO processes (id, user_name, program) VALUES (?, 'carol', 'FORM')", running);
    Locks locks =
        new Locks(
            db.dataSource(),
            new ValidatingLockManager(db.dataSource(), new ReadWriteLockManager(db.dataSource())));
    for (LockKind kind : LockKind.values()) {
      Lock carolsLock = new Lock(CAROL, kind, 9_001, SHARED);
      Lock runningLock = new Lock(running, kind, 9_001, SHARED);
      LockFixtures.insertLocks(
          db,
          new Lock(running - 1, kind, 9_001, SHARED),
          carolsLock,
          runningLock,
          new Lock(running + 1, kind, 9_001, SHARED));

      assertDenied(
          running,
          () -> locks.acquire(carolsLock.as(EXCLUSIVE)),
          "Carol was promoted while her other process is still reading.");

      assertThat(LockFixtures.findLocks(db))
          .withFailMessage("Carol's denied promotion deleted the lock of a running process.")
          .contains(carolsLock, runningLock);
    }
  }
}
