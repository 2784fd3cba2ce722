package lockstep.race.internal.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lockstep.race.internal.model.ScenarioDefinition;
import lockstep.race.jdbc.CallKind;

/** Numbers the JDBC calls that can be made to fail, and selects those that the plan names. */
final class FaultInjector {
  private final ExecutionPlan plan;
  private final ScenarioDefinition definition;
  private final Map<Integer, Integer> callCountsByActor = new TreeMap<>();
  private final List<Integer> injectedIndexes = new ArrayList<>();
  private int callCount;

  FaultInjector(ExecutionPlan plan, ScenarioDefinition definition) {
    this.plan = plan;
    this.definition = definition;
  }

  synchronized boolean shouldInjectFault(int actorIndex, CallKind kind) {
    if (!definition.faultKinds.contains(kind)) {
      return false;
    }
    int globalIndex = callCount++;
    int indexInActor = callCountsByActor.merge(actorIndex, 1, Integer::sum) - 1;
    boolean isSelected =
        plan.schedule().faultIndexes().contains(globalIndex)
            || plan.faults().contains(new ExecutionPlan.ActorCall(actorIndex, indexInActor));
    if (isSelected) {
      injectedIndexes.add(globalIndex);
    }
    return isSelected;
  }

  /** Returns the failed calls, numbered across all actors as in a replay token. */
  synchronized List<Integer> getInjectedIndexes() {
    return List.copyOf(injectedIndexes);
  }

  synchronized Map<Integer, Integer> getCallCountsByActor() {
    return new TreeMap<>(callCountsByActor);
  }
}
