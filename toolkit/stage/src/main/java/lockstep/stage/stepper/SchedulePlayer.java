package lockstep.stage.stepper;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import lockstep.race.Run;
import lockstep.race.Schedule;

/**
 * Follows a schedule that may have been recorded on other code. It skips a letter whose actor is
 * not ready. After the last letter, the actors run in rotation, so that a polling actor cannot
 * starve the others.
 */
final class SchedulePlayer {
  private final Run run;
  private final Deque<Integer> remainingActors;
  private final StringBuilder executedSchedule = new StringBuilder();
  private int lastActor = -1;

  SchedulePlayer(Run run, String schedule) {
    this.run = run;
    remainingActors = new ArrayDeque<>(Schedule.parseActorIndexes(schedule));
  }

  String getExecutedSchedule() {
    return executedSchedule.toString();
  }

  int getStepCount() {
    return executedSchedule.length();
  }

  /** Returns whether a remaining letter of the schedule selects an actor that is ready. */
  boolean hasScheduledStep() {
    return remainingActors.stream().anyMatch(this::isActorReady);
  }

  /** Returns the actor that {@link #runNextStep} runs, or empty if no actor is ready. */
  OptionalInt findNextActor() {
    int actorCount = run.positions().size();
    return IntStream.concat(
            remainingActors.stream().mapToInt(Integer::intValue),
            IntStream.rangeClosed(1, actorCount).map(offset -> (lastActor + offset) % actorCount))
        .filter(this::isActorReady)
        .findFirst();
  }

  void runNextStep() {
    lastActor = findNextActor().orElseThrow();
    while (!remainingActors.isEmpty() && remainingActors.getFirst() != lastActor) {
      remainingActors.removeFirst();
    }
    remainingActors.pollFirst();
    executedSchedule.append(Schedule.toLetter(lastActor));
    run.step(lastActor);
  }

  private boolean isActorReady(int actor) {
    List<Run.Position> actors = run.positions();
    return actor >= 0 && actor < actors.size() && actors.get(actor).status() == Run.Status.READY;
  }
}
