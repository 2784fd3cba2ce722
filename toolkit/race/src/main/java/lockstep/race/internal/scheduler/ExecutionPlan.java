package lockstep.race.internal.scheduler;

import java.util.Set;
import lockstep.race.Schedule;
import lockstep.race.internal.model.SearchKnowledge;

/**
 * Where one execution injects faults, and where its actors pause besides statements and locks.
 *
 * @param isSearch if true, actors pause at each racy site; otherwise at the schedule's stops
 * @param faults the calls that fail in a search
 * @param schedule the fault indexes and stops of a replay
 */
public record ExecutionPlan(
    boolean isSearch, SearchKnowledge knowledge, Set<ActorCall> faults, Schedule schedule) {
  /** A JDBC call by its index within one actor, which swapping two steps does not change. */
  public record ActorCall(int actorIndex, int callIndex) {}

  public static ExecutionPlan forSearch(SearchKnowledge knowledge, Set<ActorCall> faults) {
    return new ExecutionPlan(true, knowledge, faults, Schedule.EMPTY);
  }

  public static ExecutionPlan forReplay(Schedule schedule) {
    return new ExecutionPlan(false, new SearchKnowledge(), Set.of(), schedule);
  }

  boolean hasStop(int actorIndex, int position) {
    return !schedule.stops().isEmpty()
        && schedule.stops().contains(new Schedule.Stop(actorIndex, position));
  }
}
