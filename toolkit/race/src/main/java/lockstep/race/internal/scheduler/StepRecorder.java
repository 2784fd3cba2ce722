package lockstep.race.internal.scheduler;

import java.util.ArrayList;
import java.util.List;
import lockstep.race.internal.dependency.ResourceAccess;
import lockstep.race.internal.dependency.SqlOperation;
import lockstep.race.internal.dependency.StepEffects;
import lockstep.race.internal.dependency.StepEffects.AttemptResult;
import lockstep.race.internal.dependency.StepEffects.OperationAttempt;

/** Collects what the actors access during the current step. */
final class StepRecorder {
  private final List<ResourceAccess> accesses = new ArrayList<>();
  private final List<OperationAttempt> attempts = new ArrayList<>();
  private int affectedActors;

  synchronized void beginStep() {
    accesses.clear();
    attempts.clear();
    affectedActors = 0;
  }

  synchronized void recordActor(int actorIndex) {
    affectedActors |= 1 << actorIndex;
  }

  synchronized void recordAccess(ResourceAccess access) {
    accesses.add(access);
  }

  synchronized void recordAttempt(SqlOperation operation, AttemptResult result) {
    attempts.add(new OperationAttempt(operation, result));
  }

  synchronized ExecutedStep endStep(int actorIndex, PausePoint start, List<ActorThread> actors) {
    List<SqlOperation> waitingOperations = new ArrayList<>();
    for (ActorThread actor : actors) {
      RunningStatement blocked = actor.getRunningStatement();
      if (blocked != null && (affectedActors & (1 << actor.index)) != 0) {
        recordAttempt(blocked.operation(), AttemptResult.BLOCKED);
      } else if (blocked != null) {
        waitingOperations.add(blocked.operation());
      }
    }
    StepEffects effects =
        new StepEffects(
            List.copyOf(accesses), List.copyOf(attempts), List.copyOf(waitingOperations));
    return new ExecutedStep(
        actorIndex,
        affectedActors,
        start.isRegular(),
        start.type() == PausePoint.PointType.STATEMENT,
        effects);
  }
}
