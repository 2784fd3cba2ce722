package lockstep.support;

import java.util.concurrent.Callable;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;

/**
 * The part of {@link Race} that a {@link BlackBoxTest} uses. It gives no access to the database or
 * to the limits of the search, so a test observes an implementation only through its interface.
 */
public final class BlackBoxRace {
  private final Race race;

  public BlackBoxRace(Race race) {
    this.race = race;
  }

  /** Runs {@code action} before the actors start, to create the data that they use. */
  public void setUp(Race.Action action) throws Exception {
    race.setUp(database -> action.run());
  }

  /** Adds one of up to four concurrent users. The test fails if {@code code} throws. */
  public <T> Actor<T> actor(String name, Callable<T> code) {
    return race.actor(name, code);
  }

  /** Adds an actor that has no result. */
  public Actor<Void> actor(String name, Race.Action code) {
    return race.actor(name, code);
  }

  /** Adds an invariant. It runs when all actors have finished, and fails by throwing. */
  public void check(Race.Action invariant) {
    race.check(database -> invariant.run());
  }

  /** Throws an {@link AssertionError} with {@code message} if {@code condition} is false. */
  public void require(boolean condition, String message) {
    if (!condition) {
      throw new AssertionError(message);
    }
  }

  /**
   * Runs each actor as a separate server, which shares no object, static field or Java lock with
   * the others. The test method then runs once more for each actor, so an actor can pass a value to
   * an invariant only as its result.
   */
  public void separateServers() {
    race.separateServers();
  }

  /**
   * Also explores the schedules in which one statement or commit of an actor fails and has no
   * effect. That actor may then throw; {@link Actor#succeeded} tells whether it did.
   */
  public void failEachCall() {
    race.failEachCall(CallKind.EXECUTE, CallKind.COMMIT);
  }
}
