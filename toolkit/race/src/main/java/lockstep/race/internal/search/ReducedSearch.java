package lockstep.race.internal.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import lockstep.race.internal.dependency.Footprint;
import lockstep.race.internal.dependency.FootprintAnalyzer;
import lockstep.race.internal.scheduler.ChoicePoint;
import lockstep.race.internal.scheduler.ExecutedStep;
import lockstep.race.internal.scheduler.ExecutionPlan.ActorCall;
import lockstep.race.internal.search.ExecutionTrace.Decision;
import lockstep.race.internal.search.SearchNode.KnownStep;

/**
 * Runs at least one schedule of each class of equivalent schedules, and few others. This is dynamic
 * partial-order reduction with source sets and sleep sets (Abdulla, Aronis, Jonsson and Sagonas,
 * POPL 2014), extended to steps that block, wake or disable other actors.
 */
final class ReducedSearch {
  private final ScheduleRunner runner;
  private final FootprintAnalyzer analyzer;
  private final List<ExecutionTrace> reusableTraces;
  private final FaultCombinations faultCombinations = new FaultCombinations();
  private final Deque<Set<ActorCall>> pendingFaultSets = new ArrayDeque<>(List.of(Set.of()));

  private final List<SearchNode> path = new ArrayList<>();
  private final List<Footprint> footprints = new ArrayList<>();
  private List<ExecutedStep> latestSteps = List.of();
  private Set<ActorCall> faults = Set.of();
  private boolean isRestRedundant;

  /** {@code reusableTraces} are schedules that need not be executed again. */
  ReducedSearch(
      ScheduleRunner runner, FootprintAnalyzer analyzer, List<ExecutionTrace> reusableTraces) {
    this.runner = runner;
    this.analyzer = analyzer;
    this.reusableTraces = new ArrayList<>(reusableTraces);
  }

  boolean isComplete() {
    return pendingFaultSets.isEmpty()
        && path.stream().allMatch(node -> node.getPendingActors() == 0);
  }

  /** Explores one more schedule. Returns empty if the code turned out to be nondeterministic. */
  Optional<ExecutionTrace> exploreNextSchedule() {
    backtrack();
    int prefixLength = path.size();
    Optional<ExecutionTrace> result = findReusableTrace(prefixLength);
    if (result.isEmpty()) {
      truncatePath(prefixLength);
      List<Decision> prefix =
          path.stream().map(node -> new Decision(node.choice, node.chosenActor)).toList();
      result =
          runner.runSchedule(
              faults, prefix, (steps, choice) -> chooseActor(steps, choice, prefixLength));
    }
    result.ifPresent(trace -> analyzeTrace(trace, prefixLength));
    return result;
  }

  /** Leaves the path ending at the deepest node that has an untried actor, which it chooses. */
  private void backtrack() {
    while (!path.isEmpty() && path.getLast().getPendingActors() == 0) {
      path.removeLast();
    }
    if (path.isEmpty()) {
      faults = pendingFaultSets.removeFirst();
      return;
    }
    SearchNode node = path.getLast();
    int nextActor = node.choice.findPreferredActor(node.getPendingActors());
    node.sleepingSteps.add(
        new KnownStep(latestSteps.get(path.size() - 1), footprints.get(path.size() - 1)));
    node.chosenActor = nextActor;
  }

  private void truncatePath(int length) {
    path.subList(length, path.size()).clear();
    footprints.clear();
    isRestRedundant = false;
  }

  @SuppressWarnings("ReferenceEquality")
  private Optional<ExecutionTrace> findReusableTrace(int prefixLength) {
    for (ExecutionTrace trace : reusableTraces) {
      if (trace.faults().equals(faults)
          && startsWithPath(trace, prefixLength)
          && extendPathAlong(trace, prefixLength)) {
        reusableTraces.removeIf(other -> other == trace);
        return Optional.of(trace);
      }
    }
    return Optional.empty();
  }

  private boolean startsWithPath(ExecutionTrace trace, int prefixLength) {
    return trace.steps().size() >= prefixLength
        && IntStream.range(0, prefixLength)
            .allMatch(index -> trace.steps().get(index).actor() == path.get(index).chosenActor);
  }

  private boolean extendPathAlong(ExecutionTrace trace, int prefixLength) {
    truncatePath(prefixLength);
    for (Decision decision : trace.decisions().subList(prefixLength, trace.decisions().size())) {
      SearchNode node = createNode(trace.steps(), decision.choice());
      if ((node.getAwakeActors() & (1 << decision.actor())) == 0) {
        return false;
      }
      node.chosenActor = decision.actor();
      path.add(node);
    }
    return true;
  }

  private int chooseActor(List<ExecutedStep> steps, ChoicePoint choice, int prefixLength) {
    if (steps.size() == prefixLength) {
      truncatePath(prefixLength);
    }
    if (!isRestRedundant) {
      SearchNode node = createNode(steps, choice);
      if (node.getAwakeActors() != 0) {
        node.chosenActor = choice.findPreferredActor(node.getAwakeActors());
        path.add(node);
        return node.chosenActor;
      }
      isRestRedundant = true;
    }
    return choice.findPreferredActor(choice.enabledActors());
  }

  /** A step stays asleep until a step that conflicts with it is executed. */
  private SearchNode createNode(List<ExecutedStep> steps, ChoicePoint choice) {
    computeFootprints(steps);
    List<KnownStep> sleepingSteps = new ArrayList<>();
    if (!path.isEmpty()) {
      int last = path.size() - 1;
      sleepingSteps.addAll(path.get(last).sleepingSteps);
      sleepingSteps.removeIf(
          sleeping ->
              !sleeping.isIndependentOf(
                  steps.get(last), footprints.get(last), runner.hasStableKeys()));
    }
    return new SearchNode(choice, sleepingSteps);
  }

  private void computeFootprints(List<ExecutedStep> steps) {
    while (footprints.size() < path.size()) {
      footprints.add(analyzer.computeFootprint(steps.get(footprints.size()).effects()));
    }
  }

  private void analyzeTrace(ExecutionTrace trace, int prefixLength) {
    latestSteps = trace.steps();
    if (latestSteps.size() == prefixLength) {
      truncatePath(prefixLength);
    }
    computeFootprints(latestSteps);
    pendingFaultSets.addAll(faultCombinations.findNewSets(trace, runner.getDefinition().maxFaults));
    int firstNewStep = Math.max(0, prefixLength - 1);
    HappensBefore order = new HappensBefore(latestSteps, footprints);
    for (HappensBefore.StepRace race : order.getRaces()) {
      if (race.laterStep() >= firstNewStep) {
        path.get(race.earlierStep()).requireOneOf(findInitialActors(race, order));
      }
    }
    // An actor that a step disabled has no later step to race with, so it is tried first instead.
    for (int index = firstNewStep; index < path.size(); index++) {
      SearchNode node = path.get(index);
      node.requireAll(node.choice.enabledActors() & ~trace.getEnabledActorsAfter(index));
    }
  }

  /** Returns the actors that can start a schedule in which the race is reversed. */
  private int findInitialActors(HappensBefore.StepRace race, HappensBefore order) {
    BitSet movable = new BitSet();
    int initialActors = 0;
    for (int index = race.earlierStep() + 1; index < race.laterStep(); index++) {
      BitSet predecessors = order.getPredecessors(index);
      if (!predecessors.get(race.earlierStep())) {
        initialActors |= predecessors.intersects(movable) ? 0 : 1 << latestSteps.get(index).actor();
        movable.set(index);
      }
    }
    int laterActor = latestSteps.get(race.laterStep()).actor();
    boolean isLaterInitial =
        movable.isEmpty()
            || (!order.getPredecessors(race.laterStep()).intersects(movable)
                && isKnownToCommute(path.get(race.earlierStep()), laterActor, movable));
    return initialActors | (isLaterInitial ? 1 << laterActor : 0);
  }

  /** A step can access more once it is moved, so only its footprint at that node is reliable. */
  private boolean isKnownToCommute(SearchNode node, int actor, BitSet otherSteps) {
    return node.sleepingSteps.stream()
        .filter(known -> known.step().actor() == actor)
        .anyMatch(
            known ->
                otherSteps.stream()
                    .allMatch(
                        index ->
                            known.isIndependentOf(
                                latestSteps.get(index),
                                footprints.get(index),
                                runner.hasStableKeys())));
  }
}
