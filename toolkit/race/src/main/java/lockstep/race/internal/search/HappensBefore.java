package lockstep.race.internal.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import lockstep.race.internal.dependency.Footprint;
import lockstep.race.internal.scheduler.ExecutedStep;

/** The order between the steps of one execution that every equivalent schedule preserves. */
final class HappensBefore {
  /** Two conflicting steps of different actors with no step ordered between them. */
  record StepRace(int earlierStep, int laterStep) {}

  private final List<BitSet> predecessors = new ArrayList<>();
  private final List<StepRace> races = new ArrayList<>();

  HappensBefore(List<ExecutedStep> steps, List<Footprint> footprints) {
    for (int later = 0; later < footprints.size(); later++) {
      BitSet before = new BitSet(later);
      for (int earlier = before.previousClearBit(later - 1);
          earlier >= 0;
          earlier = before.previousClearBit(earlier - 1)) {
        if ((steps.get(earlier).affectedActors() & steps.get(later).affectedActors()) != 0
            || footprints.get(earlier).conflictsWith(footprints.get(later))) {
          before.or(predecessors.get(earlier));
          before.set(earlier);
          if (steps.get(earlier).actor() != steps.get(later).actor()) {
            races.add(new StepRace(earlier, later));
          }
        }
      }
      predecessors.add(before);
    }
  }

  /** Returns the indexes of the steps that must precede {@code step}. Do not modify the set. */
  BitSet getPredecessors(int step) {
    return predecessors.get(step);
  }

  List<StepRace> getRaces() {
    return races;
  }
}
