package lockstep.race.internal.search;

import java.util.List;
import java.util.Map;
import java.util.Set;
import lockstep.race.internal.scheduler.ChoicePoint;
import lockstep.race.internal.scheduler.ExecutedStep;
import lockstep.race.internal.scheduler.ExecutionPlan;

/**
 * One executed schedule, without the final steps in which actors only poll.
 *
 * @param decisions has one element for each of {@code steps}
 * @param faultCallCounts by actor index, the number of calls that could have been made to fail
 */
record ExecutionTrace(
    Set<ExecutionPlan.ActorCall> faults,
    List<Decision> decisions,
    List<ExecutedStep> steps,
    Map<Integer, Integer> faultCallCounts,
    boolean hasFailed) {
  /** The actor that was chosen, and the options at that time. */
  record Decision(ChoicePoint choice, int actor) {}

  /** Returns the number of preemptions, avoidable timeouts and injected faults. */
  int getCost() {
    return faults.size()
        + decisions.stream().mapToInt(decision -> decision.choice.getCost(decision.actor)).sum();
  }

  /** Returns the actors that are enabled after a step, as a bit mask. */
  int getEnabledActorsAfter(int stepIndex) {
    return stepIndex + 1 < decisions.size()
        ? decisions.get(stepIndex + 1).choice.enabledActors()
        : 0;
  }
}
