package lockstep.race.internal.scheduler;

import java.util.List;

/**
 * The options of the scheduler before a step. Sets of actors are bit masks by actor index.
 *
 * @param timingOutActors the enabled actors whose step would be the timeout of a wait
 * @param lastActor the actor of the previous step, or -1
 * @param pendingSteps for each actor, a description of its next step
 */
public record ChoicePoint(
    int enabledActors, int timingOutActors, int lastActor, List<String> pendingSteps) {
  public boolean isEnabled(int actor) {
    return (enabledActors & (1 << actor)) != 0;
  }

  /** Returns the actor among {@code candidates} whose step adds the fewest preemptions. */
  public int findPreferredActor(int candidates) {
    int withoutTimeouts = candidates & ~timingOutActors;
    int preferred = withoutTimeouts != 0 ? withoutTimeouts : candidates;
    return lastActor >= 0 && (preferred & (1 << lastActor)) != 0
        ? lastActor
        : Integer.numberOfTrailingZeros(preferred);
  }

  /** Returns 1 if choosing {@code actor} preempts another actor or is an avoidable timeout. */
  public int getCost(int actor) {
    int runnable = enabledActors & ~timingOutActors;
    boolean preempts = lastActor >= 0 && lastActor != actor && (runnable & (1 << lastActor)) != 0;
    return preempts || (runnable != 0 && (runnable & (1 << actor)) == 0) ? 1 : 0;
  }
}
