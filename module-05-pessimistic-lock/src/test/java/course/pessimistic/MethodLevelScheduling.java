package course.pessimistic;

import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.ReadWriteLockManager;
import course.pessimistic.versions.StateTree;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;

/**
 * Makes each call to given code, and each lock request, one scheduling step. Exercise 5.2
 * interleaves the statements inside a request; these races interleave only the calls.
 */
final class MethodLevelScheduling {
  private final Race race;
  private final DataSource unscheduledDataSource;

  MethodLevelScheduling(Race race) throws Exception {
    this.race = race;
    race.separateServers();
    unscheduledDataSource = race.getUnscheduledDataSource();
  }

  /** Returns a data source for given classes, whose methods each use one connection. */
  DataSource createDataSource() {
    return Interceptor.around(
        unscheduledDataSource,
        call -> {
          if (call.kind() == CallKind.CONNECT) {
            String method = findCallingMethod();
            // No other actor changes a process's own locks, so reading them is not a step.
            if (!method.equals("Locks.heldBy")) {
              race.step(method);
            }
          }
          return call.proceed();
        });
  }

  Locks createLocks() {
    return new Locks(
        createDataSource(),
        (requested, overlaps) -> {
          race.step("requests " + requested);
          try {
            new ReadWriteLockManager(unscheduledDataSource).acquire(requested, overlaps);
            race.note("granted");
          } catch (LockedException e) {
            race.note("denied");
            throw e;
          }
        });
  }

  /** Simulates a compress that runs as one scheduling step. */
  void compressAtomically() throws SQLException {
    race.step("deletes every unlocked state that no version references");
    StateTree tree = new StateTree(unscheduledDataSource);
    for (long stateId : tree.unnamed()) {
      if (LockFixtures.createLocks(unscheduledDataSource).on(LockKind.STATE, stateId).isEmpty()
          && tree.delete(stateId)) {
        race.note("state " + stateId + " is deleted");
      }
    }
  }

  private static String findCallingMethod() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .filter(
                        frame ->
                            frame
                                .getClassName()
                                .matches("course\\.pessimistic\\.(locks|map|versions)\\..*"))
                    .map(frame -> frame.getFileName().replace(".java", ".") + frame.getMethodName())
                    .findFirst()
                    .orElse("connects"));
  }
}
