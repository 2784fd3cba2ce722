package lockstep.race.internal.scheduler;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import lockstep.race.Race;
import lockstep.race.Schedule;
import lockstep.race.internal.model.ActorState;
import lockstep.race.internal.model.ScenarioDefinition;
import lockstep.race.internal.serial.AnomalyClassifier;
import lockstep.race.internal.serial.FinalState;
import lockstep.race.internal.serial.SerialOutcomes;
import org.jspecify.annotations.Nullable;

/** Connects {@link Race#checkSerializable} to the executions of a scenario. */
final class SerialOrderCheck {
  private SerialOrderCheck() {}

  /** Runs the serial orders. No other execution of the scenario may be open. */
  static void computeOutcomes(
      ScenarioSource source, ScenarioDefinition definition, SerialOutcomes outcomes) {
    outcomes.compute(
        definition.getActorNames(),
        Objects.requireNonNull(definition.serialCheckIgnoredColumns),
        order -> {
          try (ScheduleExecution execution =
              new ScheduleExecution(source, ExecutionPlan.forReplay(Schedule.EMPTY))) {
            return execution.runInOrder(order)
                ? readState(execution.getContext(), outcomes, order)
                : Optional.empty();
          }
        });
  }

  /** Throws an {@link AssertionError} unless the execution matches a serial order. */
  static void requireSerialOutcome(ExecutionContext context) throws SQLException {
    List<ActorState> actors = context.definition.actors;
    List<String> names = context.definition.getActorNames();
    SerialOutcomes outcomes = context.plan.knowledge().getSerialOutcomes();
    List<Integer> succeeded =
        IntStream.range(0, actors.size())
            .filter(index -> actors.get(index).failure == null)
            .boxed()
            .toList();
    Optional<String> mismatch =
        outcomes.findMismatch(readStateOrThrow(context, outcomes, succeeded), names);
    if (mismatch.isPresent()) {
      Optional<AnomalyClassifier.Diagnosis> diagnosis =
          AnomalyClassifier.classify(context.history, names);
      diagnosis.ifPresent(found -> context.timeline.recordConflict(found.statementNumbers()));
      throw new AssertionError(
          diagnosis.map(found -> found.explanation() + "\n").orElse("") + mismatch.get());
    }
  }

  /** A state that cannot be read fails the first schedule, which then reports the cause. */
  private static Optional<FinalState> readState(
      ExecutionContext context, SerialOutcomes outcomes, List<Integer> actors) {
    try {
      context.connections.rollBackAbandonedTransactions();
      return Optional.of(readStateOrThrow(context, outcomes, actors));
    } catch (SQLException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  private static FinalState readStateOrThrow(
      ExecutionContext context, SerialOutcomes outcomes, List<Integer> actors) throws SQLException {
    Map<Integer, @Nullable Object> results = new HashMap<>();
    actors.forEach(index -> results.put(index, context.definition.actors.get(index).result));
    return outcomes.readState(context.getBackend().getOwnerConnection(""), results);
  }
}
