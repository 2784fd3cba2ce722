package lockstep.race.internal.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lockstep.race.internal.scheduler.ExecutionPlan.ActorCall;

/** Finds the sets of calls to fail. Each set is searched as a program of its own. */
final class FaultCombinations {
  private final Set<Set<ActorCall>> knownSets = new HashSet<>();

  /** Returns the sets with one more fault that {@code trace} shows to be possible, once each. */
  List<Set<ActorCall>> findNewSets(ExecutionTrace trace, int maxFaults) {
    Map<Integer, Integer> callCounts = trace.faultCallCounts();
    boolean hasInjectedAll =
        trace.faults().stream()
            .allMatch(fault -> fault.callIndex() < callCounts.getOrDefault(fault.actorIndex(), 0));
    List<Set<ActorCall>> newSets = new ArrayList<>();
    if (trace.faults().size() < maxFaults && hasInjectedAll) {
      callCounts.forEach(
          (actor, callCount) -> {
            int lastFaultIndex =
                trace.faults().stream()
                    .filter(fault -> fault.actorIndex() == actor)
                    .mapToInt(ActorCall::callIndex)
                    .max()
                    .orElse(-1);
            for (int callIndex = lastFaultIndex + 1; callIndex < callCount; callIndex++) {
              Set<ActorCall> faults = new HashSet<>(trace.faults());
              faults.add(new ActorCall(actor, callIndex));
              if (knownSets.add(faults)) {
                newSets.add(faults);
              }
            }
          });
    }
    return newSets;
  }
}
