package lockstep.stage.stepper;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import lockstep.race.Exploration;
import lockstep.race.Outcome;
import lockstep.race.Run;
import lockstep.race.Schedule;
import lockstep.race.timeline.Timeline;
import lockstep.stage.data.TableChangeTracker;
import lockstep.stage.data.TableDiff;
import lockstep.stage.limits.ExecutionLimiter;
import org.jspecify.annotations.Nullable;

/**
 * The state of a race at one position of a schedule.
 *
 * @param position the position that is shown
 * @param savedPosition the position to replay after the code has changed
 * @param executedSchedule one actor letter for each step that has run
 * @param nextActor the actor of the schedule's next step, if it has one
 * @param outcome the result, present once no actor can run
 * @param notice the result of a search that found no failing schedule
 */
public record StepperView(
    SteppableRace race,
    StepperPosition position,
    StepperPosition savedPosition,
    String executedSchedule,
    OptionalInt nextActor,
    List<Run.Position> actors,
    Timeline timeline,
    List<TableDiff> tables,
    Optional<Outcome> outcome,
    Optional<String> notice) {
  // The explorer limits its own threads. The limiter only has to stop threads that outlive the
  // race.
  private static final Duration LIMITER_CPU_LIMIT = Duration.ofHours(1);

  /** Replays {@code race} on a new database up to {@code position}. */
  public static StepperView replayToPosition(SteppableRace race, StepperPosition position)
      throws SQLException {
    try (ExecutionLimiter limiter = ExecutionLimiter.limitCurrentThread(LIMITER_CPU_LIMIT)) {
      return replaySchedule(race, position, null);
    }
  }

  /**
   * Searches for the shortest failing schedule, unless that schedule is the exercise's solution.
   */
  public static StepperView findFailingSchedule(SteppableRace race) throws SQLException {
    try (ExecutionLimiter limiter = ExecutionLimiter.limitCurrentThread(LIMITER_CPU_LIMIT)) {
      if (race.exercise().solutionIsSchedule()) {
        return replaySchedule(
            race,
            StepperPosition.START,
            "The failing schedule is not shown, because finding it is the exercise.");
      }
      Exploration exploration = race.scenario().explore();
      Outcome failure = exploration.failure().orElse(null);
      if (failure == null) {
        return replaySchedule(
            race,
            StepperPosition.START,
            "No failing schedule: the check passes in " + exploration.summary() + ".");
      }
      return switch (failure.verdict()) {
        // These verdicts have a message but no schedule to replay.
        case INCOMPLETE, NO_STEPS, SET_UP_FAILED -> showSearchFailure(race, failure);
        default -> replaySchedule(race, StepperPosition.fromOutcome(failure), null);
      };
    }
  }

  /** Returns whether the steps that have run differ from those of the schedule. */
  public boolean isAdapted() {
    return (outcome.isPresent() && !executedSchedule.isEmpty())
        ? !position.schedule().equals(executedSchedule)
        : !position.schedule().startsWith(executedSchedule);
  }

  /**
   * Returns the position after {@code actorIndex} runs one step. Undone steps are discarded unless
   * the next one is by the same actor. A first step starts a schedule without injected faults.
   */
  public StepperPosition getPositionAfter(int actorIndex) {
    StepperPosition current = executedSchedule.isEmpty() ? position.withoutFaults() : position;
    int stepCount = position.stepCount() + 1;
    return nextActor.equals(OptionalInt.of(actorIndex))
        ? current.withStepCount(stepCount)
        : new StepperPosition(
            executedSchedule + Schedule.toLetter(actorIndex),
            stepCount,
            false,
            current.replayToken());
  }

  private static StepperView showSearchFailure(SteppableRace race, Outcome failure)
      throws SQLException {
    StepperView start = replaySchedule(race, StepperPosition.START, failure.message());
    return start.outcome().isEmpty()
        ? start
        : new StepperView(
            race,
            StepperPosition.START,
            StepperPosition.START,
            "",
            OptionalInt.empty(),
            start.actors(),
            start.timeline(),
            start.tables(),
            Optional.of(failure),
            Optional.empty());
  }

  private static StepperView replaySchedule(
      SteppableRace race, StepperPosition requested, @Nullable String notice) throws SQLException {
    try (Run run =
        requested.replayToken().map(race.scenario()::startLike).orElseGet(race.scenario()::start)) {
      SchedulePlayer player = new SchedulePlayer(run, requested.schedule());
      StepperPosition target = requested;
      List<TableDiff> diffs = List.of();
      // After a failed set-up, there may be no database.
      if (!run.isOver()) {
        TableChangeTracker tables = new TableChangeTracker(run.database().dataSource());
        tables.refreshTables(List.of());
        while (!run.isOver() && player.getStepCount() < target.stepCount()) {
          if (!target.isComplete() && !player.hasScheduledStep()) {
            target = target.toEnd();
          }
          player.runNextStep();
          tables.refreshTables(List.of());
        }
        target = run.isOver() ? target.toEnd() : target;
        diffs = tables.getDiffs();
      }
      OptionalInt nextActor =
          target.isComplete() || player.hasScheduledStep()
              ? player.findNextActor()
              : OptionalInt.empty();
      List<Run.Position> actors = run.positions();
      Optional<Outcome> outcome = run.isOver() ? Optional.of(run.finish()) : Optional.empty();
      return new StepperView(
          race,
          target.withStepCount(player.getStepCount()),
          target,
          player.getExecutedSchedule(),
          nextActor,
          actors,
          run.timeline(),
          diffs,
          outcome,
          Optional.ofNullable(notice));
    }
  }
}
