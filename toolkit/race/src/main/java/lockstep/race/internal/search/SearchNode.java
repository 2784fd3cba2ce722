package lockstep.race.internal.search;

import java.util.List;
import lockstep.race.internal.dependency.Footprint;
import lockstep.race.internal.scheduler.ChoicePoint;
import lockstep.race.internal.scheduler.ExecutedStep;

/** A choice point on the current path of the reduced search. Sets of actors are bit masks. */
final class SearchNode {
  /** An actor's next step, as it was executed in an earlier schedule. */
  record KnownStep(ExecutedStep step, Footprint footprint) {
    boolean isIndependentOf(ExecutedStep other, Footprint otherFootprint, boolean hasStableKeys) {
      return (step.affectedActors() & other.affectedActors()) == 0
          && !footprint.mayConflictWith(otherFootprint, hasStableKeys && step.startsAtStatement());
    }
  }

  final ChoicePoint choice;

  /** The sleep set: choosing one of these steps here leads only to covered behaviour. */
  final List<KnownStep> sleepingSteps;

  int chosenActor;
  private int backtrackActors;

  SearchNode(ChoicePoint choice, List<KnownStep> sleepingSteps) {
    this.choice = choice;
    this.sleepingSteps = sleepingSteps;
  }

  int getAwakeActors() {
    int awake = choice.enabledActors();
    for (KnownStep sleeping : sleepingSteps) {
      awake &= ~(1 << sleeping.step.actor());
    }
    return awake;
  }

  /** Returns the actors that must still be tried here. */
  int getPendingActors() {
    return backtrackActors & getAwakeActors() & ~(1 << chosenActor);
  }

  /** Makes sure that one of the {@code candidates} that are enabled here is tried. */
  void requireOneOf(int candidates) {
    int enabled = candidates & choice.enabledActors();
    int covered = backtrackActors | (1 << chosenActor) | ~getAwakeActors();
    if (enabled != 0 && (enabled & covered) == 0) {
      backtrackActors |= 1 << choice.findPreferredActor(enabled);
    }
  }

  void requireAll(int actors) {
    backtrackActors |= actors;
  }
}
