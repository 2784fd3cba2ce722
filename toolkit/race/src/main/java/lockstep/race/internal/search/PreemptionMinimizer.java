package lockstep.race.internal.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lockstep.race.internal.dependency.FootprintAnalyzer;
import org.jspecify.annotations.Nullable;

/** Finds the schedule with the fewest preemptions among those that are equivalent to a trace. */
final class PreemptionMinimizer {
  private static final int MAX_STATES = 200_000;

  /** The steps that have been scheduled, and the latest of them or -1. */
  private record PartialSchedule(BitSet scheduled, int lastStep) {}

  private record Candidate(PartialSchedule state, int cost, @Nullable Candidate previous) {}

  private final ExecutionTrace trace;
  private final HappensBefore order;

  PreemptionMinimizer(ExecutionTrace trace, FootprintAnalyzer analyzer) {
    this.trace = trace;
    order =
        new HappensBefore(
            trace.steps(),
            trace.steps().stream().map(step -> analyzer.computeFootprint(step.effects())).toList());
  }

  /** Returns the actor of each step, if that schedule costs at most {@code maxCost}. */
  Optional<List<Integer>> findSchedule(int maxCost) {
    Deque<Candidate> cheapestFirst = new ArrayDeque<>();
    cheapestFirst.add(
        new Candidate(new PartialSchedule(new BitSet(), -1), trace.faults().size(), null));
    Set<PartialSchedule> visited = new HashSet<>();
    while (!cheapestFirst.isEmpty() && visited.size() < MAX_STATES) {
      Candidate candidate = cheapestFirst.removeFirst();
      if (candidate.cost > maxCost || !visited.add(candidate.state)) {
        continue;
      }
      if (candidate.state.scheduled.cardinality() == trace.steps().size()) {
        return Optional.of(toActors(candidate));
      }
      addSuccessors(candidate, cheapestFirst);
    }
    return Optional.empty();
  }

  private void addSuccessors(Candidate candidate, Deque<Candidate> cheapestFirst) {
    BitSet scheduled = candidate.state.scheduled;
    int lastStep = candidate.state.lastStep;
    int lastActor = lastStep < 0 ? -1 : trace.steps().get(lastStep).actor();
    boolean canLastActorContinue =
        lastStep >= 0 && (trace.getEnabledActorsAfter(lastStep) & (1 << lastActor)) != 0;
    int seenActors = 0;
    for (int step = scheduled.nextClearBit(0);
        step < trace.steps().size();
        step = scheduled.nextClearBit(step + 1)) {
      int actor = trace.steps().get(step).actor();
      if ((seenActors & (1 << actor)) == 0
          && order.getPredecessors(step).stream().allMatch(scheduled::get)) {
        BitSet extended = (BitSet) scheduled.clone();
        extended.set(step);
        if (canLastActorContinue && actor != lastActor) {
          cheapestFirst.addLast(
              new Candidate(new PartialSchedule(extended, step), candidate.cost + 1, candidate));
        } else {
          cheapestFirst.addFirst(
              new Candidate(new PartialSchedule(extended, step), candidate.cost, candidate));
        }
      }
      seenActors |= 1 << actor;
    }
  }

  private List<Integer> toActors(Candidate last) {
    List<Integer> actors = new ArrayList<>();
    for (Candidate candidate = last; candidate.previous != null; candidate = candidate.previous) {
      actors.add(trace.steps().get(candidate.state.lastStep).actor());
    }
    return actors.reversed();
  }
}
