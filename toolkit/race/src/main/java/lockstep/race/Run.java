package lockstep.race;

import java.sql.SQLException;
import java.util.List;
import lockstep.race.db.Database;
import lockstep.race.internal.scheduler.ExecutionPlan;
import lockstep.race.internal.scheduler.ScenarioSource;
import lockstep.race.internal.scheduler.ScheduleExecution;
import lockstep.race.timeline.Timeline;

/**
 * An execution of a scenario in which the caller is the scheduler. Nothing times out between calls.
 */
public final class Run implements AutoCloseable {
  /** Whether an actor can take a step. */
  public enum Status {
    READY,
    WAITING,
    DONE
  }

  /**
   * The state of an actor.
   *
   * @param detail its next step if it is ready, what it waits for if it waits, and otherwise empty
   */
  public record Position(String name, Status status, String detail) {}

  private final ScheduleExecution execution;

  Run(ScenarioSource source, Schedule schedule) {
    execution = ScheduleExecution.create(source, ExecutionPlan.forReplay(schedule));
    execution.start();
  }

  /** Returns the state of each actor, in the order of their letters. */
  public List<Position> positions() {
    return execution.getPositions();
  }

  /** Returns whether no actor can take another step. */
  public boolean isOver() {
    return execution.isOver();
  }

  /**
   * Runs one step. If the actor is not ready, the run ends with {@link Verdict#IMPOSSIBLE_ORDER}.
   *
   * @param actor 0 for the first actor
   */
  public void step(int actor) {
    execution.requestStep(actor);
  }

  /** Runs one step for each letter: A for the first actor, B for the second. */
  public void play(String letters) {
    Schedule.parseActorIndexes(letters).forEach(this::step);
  }

  /** Returns the schedule so far, with one letter for each step. */
  public String order() {
    return execution.getLetters();
  }

  /** Returns the timeline so far. */
  public Timeline timeline() {
    return execution.getTimeline();
  }

  /** Returns the run's database, which shows what has been committed so far. */
  public Database database() throws SQLException {
    return execution.getDatabase();
  }

  /** Runs the remaining steps with as few preemptions as possible, and returns the result. */
  public Outcome finish() {
    return execution.finish();
  }

  /** Ends the actors and discards the data. */
  @Override
  public void close() {
    execution.close();
  }
}
