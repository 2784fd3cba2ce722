package lockstep.race.internal.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import lockstep.race.internal.scheduler.ExecutionPlan.ActorCall;
import lockstep.race.internal.search.ExecutionTrace.Decision;

/**
 * Runs every schedule once, in order of cost: the number of preemptions and injected faults. It
 * assumes nothing about which steps commute.
 */
final class UnreducedSearch {
  /** Repeats {@code parent} up to {@code stepIndex}, and chooses {@code actor} there. */
  private record Branch(Set<ActorCall> faults, List<Decision> parent, int stepIndex, int actor) {
    static Branch ofRoot(Set<ActorCall> faults) {
      return new Branch(faults, List.of(), 0, 0);
    }

    List<Decision> getPrefix() {
      List<Decision> prefix = new ArrayList<>(parent.subList(0, stepIndex));
      if (!parent.isEmpty()) {
        prefix.add(new Decision(parent.get(stepIndex).choice(), actor));
      }
      return prefix;
    }
  }

  private final ScheduleRunner runner;
  private final FaultCombinations faultCombinations = new FaultCombinations();
  private final NavigableMap<Integer, Deque<Branch>> branchesByCost = new TreeMap<>();

  UnreducedSearch(ScheduleRunner runner) {
    this.runner = runner;
    addBranch(0, Branch.ofRoot(Set.of()));
  }

  /** Returns whether every schedule has been executed. */
  boolean isComplete() {
    return branchesByCost.isEmpty();
  }

  /** Returns whether no schedule is left that could fail as simply as the known failure. */
  boolean hasMinimalFailure() {
    return runner
        .getFailure()
        .filter(failure -> isComplete() || branchesByCost.firstKey() > failure.trace().getCost())
        .isPresent();
  }

  /** Continues the search within the given bounds, and passes each trace to {@code listener}. */
  void run(int maxCost, int maxSchedules, Consumer<ExecutionTrace> listener) {
    for (int count = 0;
        count < maxSchedules
            && !isComplete()
            && branchesByCost.firstKey() <= maxCost
            && !hasMinimalFailure()
            && runner.canContinue();
        count++) {
      int cost = branchesByCost.firstKey();
      Deque<Branch> level = branchesByCost.firstEntry().getValue();
      Branch branch = level.removeFirst();
      if (level.isEmpty()) {
        branchesByCost.remove(cost);
      }
      List<Decision> prefix = branch.getPrefix();
      runner
          .runSchedule(branch.faults, prefix, ScheduleRunner.ActorChooser.NON_PREEMPTIVE)
          .ifPresent(
              trace -> {
                addBranches(trace, prefix.size(), cost);
                listener.accept(trace);
              });
    }
  }

  private void addBranches(ExecutionTrace trace, int firstNewStep, int cost) {
    for (Set<ActorCall> faults :
        faultCombinations.findNewSets(trace, runner.getDefinition().maxFaults)) {
      addBranch(faults.size(), Branch.ofRoot(faults));
    }
    for (int stepIndex = firstNewStep; stepIndex < trace.decisions().size(); stepIndex++) {
      Decision taken = trace.decisions().get(stepIndex);
      for (int actor = 0; actor < taken.choice().pendingSteps().size(); actor++) {
        if (actor != taken.actor() && taken.choice().isEnabled(actor)) {
          addBranch(
              cost + taken.choice().getCost(actor),
              new Branch(trace.faults(), trace.decisions(), stepIndex, actor));
        }
      }
    }
  }

  private void addBranch(int cost, Branch branch) {
    branchesByCost.computeIfAbsent(cost, unused -> new ArrayDeque<>()).addLast(branch);
  }
}
