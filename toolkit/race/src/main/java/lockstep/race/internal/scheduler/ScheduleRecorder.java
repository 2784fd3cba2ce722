package lockstep.race.internal.scheduler;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lockstep.race.Schedule;

/** Writes the steps of an execution as a {@link Schedule}, with a stop only where one is needed. */
final class ScheduleRecorder {
  private final ExecutionPlan plan;
  private final StringBuilder letters = new StringBuilder();
  private final Set<Schedule.Stop> stops;
  private int previouslyAffectedActors;

  ScheduleRecorder(ExecutionPlan plan) {
    this.plan = plan;
    stops = new LinkedHashSet<>(plan.schedule().stops());
  }

  String getLetters() {
    return letters.toString();
  }

  void beforeStep(int actorIndex, PausePoint start) {
    boolean continuesPreviousStep =
        previouslyAffectedActors == 1 << actorIndex && start.type() != PausePoint.PointType.WAKE_UP;
    if (start.isRegular() || !plan.isSearch()) {
      letters.append(Schedule.toLetter(actorIndex));
    } else if (!continuesPreviousStep) {
      letters.append(Schedule.toLetter(actorIndex));
      stops.add(new Schedule.Stop(actorIndex, start.position()));
    }
  }

  void afterStep(ExecutedStep step) {
    previouslyAffectedActors = step.affectedActors();
  }

  Schedule toSchedule(List<Integer> faultIndexes, List<ActorThread> actors) {
    Set<Schedule.Stop> allStops = new LinkedHashSet<>(stops);
    for (ActorThread actor : actors) {
      PausePoint point = actor.getPausePoint();
      if (plan.isSearch() && point != null && !point.isRegular()) {
        allStops.add(new Schedule.Stop(actor.index, point.position()));
      }
    }
    return new Schedule(getLetters(), faultIndexes, List.copyOf(allStops));
  }
}
