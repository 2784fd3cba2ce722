package lockstep.race.internal.scheduler;

import java.util.Optional;
import lockstep.race.Race;
import lockstep.race.Throwables;
import lockstep.race.Verdict;
import lockstep.race.internal.model.ActorState;
import org.jspecify.annotations.Nullable;

/** Decides the verdict of a schedule whose actors have all finished. */
final class ScheduleEvaluator {
  /** A verdict with its reason. */
  record Evaluation(Verdict verdict, String message, @Nullable Throwable cause) {
    Evaluation {
      // Any thread can be the one that exhausts the heap, so this says nothing about the schedule.
      if (cause instanceof OutOfMemoryError outOfMemory) {
        throw outOfMemory;
      }
    }
  }

  private final ExecutionContext context;

  ScheduleEvaluator(ExecutionContext context) {
    this.context = context;
  }

  Evaluation evaluate() {
    for (ActorState actor : context.definition.actors) {
      if (actor.failure != null && actor.hasFailedUnexpectedly()) {
        return Throwables.isDeadlock(actor.failure)
            ? new Evaluation(
                Verdict.DEADLOCK,
                "The database rolled back the work of "
                    + actor.name
                    + " to end a deadlock or a write conflict.",
                actor.failure)
            : describeFailure(Verdict.ACTOR_FAILED, actor.name, actor.failure);
      }
    }
    Optional<String> leak = context.leaks.findFirstLeak();
    if (leak.isPresent()) {
      return new Evaluation(Verdict.LEAK, leak.get(), null);
    }
    Evaluation passed = new Evaluation(Verdict.PASSED, "", null);
    if (context.definition.invariants.isEmpty()
        && context.definition.serialCheckIgnoredColumns == null) {
      return passed;
    }
    return CallbackThread.runAndCatch("The check", context, this::checkInvariants)
        .map(failure -> describeFailure(Verdict.CHECK_FAILED, "After the race, the check", failure))
        .orElse(passed);
  }

  Evaluation describeFailure(Verdict verdict, String subject, Throwable failure) {
    String message =
        failure instanceof AssertionError && failure.getMessage() != null
            ? failure.getMessage().strip()
            : subject
                + " failed"
                + ActorResultFormatter.formatLocation(
                    failure.getStackTrace(), context.sourceLocator)
                + " with "
                + Throwables.formatWithRootCause(failure);
    return new Evaluation(verdict, message, failure);
  }

  private void checkInvariants() throws Exception {
    context.connections.rollBackAbandonedTransactions();
    // First, because an invariant may change rows.
    if (context.definition.serialCheckIgnoredColumns != null) {
      SerialOrderCheck.requireSerialOutcome(context);
    }
    for (Race.DatabaseAction invariant : context.definition.invariants) {
      invariant.run(context.getDatabase());
    }
  }
}
