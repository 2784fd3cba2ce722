package course.pessimistic;

import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockedException;
import course.pessimistic.people.LockLostException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;

/**
 * Assertions about locks. Each takes a message that describes the effect of a failure on a user.
 */
final class LockAssertions {
  /** An operation that may be denied a lock. */
  @FunctionalInterface
  interface LockOperation {
    void run() throws Exception;
  }

  /** A lock request of process {@code processId}, through a server that uses {@code database}. */
  @FunctionalInterface
  interface LockRequest {
    void execute(DataSource database, long processId) throws Exception;
  }

  private static final int MAX_LISTED_LOCKS = 4;

  private LockAssertions() {}

  static void assertGranted(LockOperation operation, String failureMessage) throws Exception {
    try {
      operation.run();
    } catch (LockedException | LockLostException e) {
      throw new AssertionError(failureMessage + " (" + e.getMessage() + ")", e);
    }
  }

  static void assertDenied(long expectedHolder, LockOperation operation, String failureMessage)
      throws Exception {
    long actualHolder =
        assertThrowsException(LockedException.class, operation, failureMessage).holder();
    assertThat(actualHolder)
        .withFailMessage(
            "The user would contact the wrong colleague: the LockedException names %s, but"
                + " the conflicting lock belongs to %s.",
            LockFixtures.getProcessName(actualHolder), LockFixtures.getProcessName(expectedHolder))
        .isEqualTo(expectedHolder);
  }

  static <E extends Exception> E assertThrowsException(
      Class<E> type, LockOperation operation, String failureMessage) throws Exception {
    try {
      operation.run();
    } catch (Exception e) {
      if (type.isInstance(e)) {
        return type.cast(e);
      }
      throw new AssertionError(
          "The caller cannot tell what went wrong: expected "
              + type.getSimpleName()
              + ", but got "
              + e,
          e);
    }
    throw new AssertionError(
        failureMessage + " The call returned instead of throwing " + type.getSimpleName() + ".");
  }

  /** Asserts that {@code actual} contains exactly the {@code expected} locks, in any order. */
  static void assertLocks(List<Lock> actual, String failureMessage, Lock... expected) {
    List<Lock> missing = new ArrayList<>(List.of(expected));
    actual.forEach(missing::remove);
    List<Lock> unexpected = new ArrayList<>(actual);
    List.of(expected).forEach(unexpected::remove);
    assertThat(actual)
        .withFailMessage(
            () ->
                failureMessage
                    + describeLocks("Missing", missing)
                    + describeLocks("Should not exist", unexpected))
        .containsExactlyInAnyOrder(expected);
  }

  /**
   * Runs conflicting requests of Alice and Bob on separate servers. A granted lock must exclude the
   * other process. If both are denied, a retry must succeed.
   */
  static void assertMutualExclusion(Race race, LockRequest request, String bothGrantedMessage) {
    race.separateServers();
    Actor<Void> alice = addRequestActor(race, ALICE, request);
    Actor<Void> bob = addRequestActor(race, BOB, request);
    race.check(
        db -> {
          assertThat(alice.succeeded() && bob.succeeded())
              .withFailMessage(bothGrantedMessage)
              .isFalse();
          long grantedProcess = bob.succeeded() ? BOB : ALICE;
          long deniedProcess = bob.succeeded() ? ALICE : BOB;
          if (!alice.succeeded() && !bob.succeeded()) {
            assertGranted(
                () -> request.execute(db.dataSource(), ALICE),
                "Both were denied, and Alice is denied again when she retries alone.");
          }
          assertDenied(
              grantedProcess,
              () -> request.execute(db.dataSource(), deniedProcess),
              LockFixtures.getProcessName(grantedProcess)
                  + " got the lock, but "
                  + LockFixtures.getProcessName(deniedProcess)
                  + " gets it too by retrying.");
        });
  }

  /** Adds an actor, named after its process, whose request may be denied. */
  static Actor<Void> addRequestActor(Race race, long processId, LockRequest request) {
    return race.actor(
            LockFixtures.getProcessName(processId),
            () -> request.execute(race.dataSource(), processId))
        .mayThrow(LockedException.class);
  }

  /**
   * Runs a request of Alice that conflicts with no lock, once for each JDBC call that can fail, and
   * asserts that the failure is propagated.
   */
  static void assertPropagatesEachFailure(Race race, LockRequest request) {
    Actor<Void> alice = addRequestActor(race, ALICE, request);
    race.check(
        db ->
            assertThat(alice.threw(LockedException.class))
                .withFailMessage(
                    "Alice is told that someone holds the lock, but no running process does.")
                .isFalse());
    assertReportsEachFailure(race, alice);
  }

  /**
   * Makes each JDBC call of {@code actor} fail in turn, and asserts that it throws that failure and
   * leaks nothing.
   */
  static void assertReportsEachFailure(Race race, Actor<?> actor) {
    race.failEachCall(CallKind.CONNECT, CallKind.EXECUTE, CallKind.COMMIT);
    race.forbidLeaks();
    race.check(
        db ->
            assertThat(actor.injectedFailures())
                .withFailMessage(
                    "The database failed, and %s is not told: the SQLException must reach the caller.",
                    actor.name())
                .allMatch(actor::reported));
  }

  /**
   * Asserts that Bob is denied while Alice, who holds a conflicting lock throughout, runs {@code
   * aliceOperation}.
   */
  static void assertHolderKeepsLock(
      Race race, LockRequest aliceOperation, LockRequest bobRequest, String failureMessage) {
    race.separateServers();
    addRequestActor(race, ALICE, aliceOperation);
    Actor<Void> bob = addRequestActor(race, BOB, bobRequest);
    race.check(
        db -> {
          assertThat(bob.succeeded()).withFailMessage(failureMessage).isFalse();
          assertDenied(
              ALICE,
              () -> bobRequest.execute(db.dataSource(), BOB),
              "Alice has lost her lock, so Bob gets it by retrying.");
        });
  }

  private static String describeLocks(String heading, List<Lock> locks) {
    if (locks.isEmpty()) {
      return "";
    }
    return locks.stream()
        .limit(MAX_LISTED_LOCKS)
        .map(lock -> lock + " for " + LockFixtures.getProcessName(lock.processId()))
        .collect(
            Collectors.joining(
                "; ",
                "\n" + heading + ": ",
                locks.size() > MAX_LISTED_LOCKS ? "; and more." : "."));
  }
}
