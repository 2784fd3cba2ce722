package lockstep.race.internal.scheduler;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import lockstep.race.Outcome;
import lockstep.race.Run;
import lockstep.race.ScenarioConfigurer;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.db.Database;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.model.ScenarioDefinition;
import lockstep.race.internal.scheduler.ScheduleEvaluator.Evaluation;
import lockstep.race.internal.serial.SerialOutcomes;
import lockstep.race.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** One execution of a scenario, on a new database. Its caller chooses the actor of each step. */
public final class ScheduleExecution implements AutoCloseable {
  private static final int MAX_ACTORS = 4;
  private static final int MAX_STEPS_PER_STATEMENT = 10;

  private final ScenarioSource source;
  private final ScenarioLoader loader;
  private final ExecutionContext context;
  private final ScheduleRecorder recorder;
  private final ActorScheduler scheduler;
  private final List<ActorThread> actors;
  private @Nullable Evaluation evaluation;
  private @Nullable String actorOverLimit;
  private int lastActor = -1;
  private int stepCount;

  ScheduleExecution(ScenarioSource source, ExecutionPlan plan) {
    this.source = source;
    loader = source.loaders().get();
    context = new ExecutionContext(source, loader, plan);
    recorder = new ScheduleRecorder(plan);
    runUnlessEnded(this::runSetUp);
    scheduler = new ActorScheduler(context);
    actors = scheduler.getRegistry().actors;
  }

  /** Runs the set-up. The actors do not run before {@link #start}. */
  public static ScheduleExecution create(ScenarioSource source, ExecutionPlan plan) {
    ScheduleExecution execution = new ScheduleExecution(source, plan);
    SerialOutcomes outcomes = plan.knowledge().getSerialOutcomes();
    if (execution.getDefinition().serialCheckIgnoredColumns == null
        || execution.hasSetUpFailed()
        || outcomes.isComputed()) {
      return execution;
    }
    // An application serves one execution at a time, so this one makes way for the serial ones.
    try (ScenarioLoader applicationKeeper = source.loaders().get()) {
      execution.close();
      SerialOrderCheck.computeOutcomes(source, execution.getDefinition(), outcomes);
      return new ScheduleExecution(source, plan);
    }
  }

  /** Instead of {@link #start}, runs each given actor to its end. Returns whether all succeeded. */
  boolean runInOrder(List<Integer> order) {
    context.unobservedSql.setSchedulerThread(Thread.currentThread());
    for (int index : order) {
      if (evaluation != null) {
        return false;
      }
      ActorThread actor = actors.get(index);
      runUnlessEnded(() -> scheduler.startActor(actor));
      while (isReady(index)) {
        runStep(index);
      }
      if (actor.getPhase() != ActorThread.Phase.DONE || actor.state.failure != null) {
        return false;
      }
    }
    return evaluation == null;
  }

  ExecutionContext getContext() {
    return context;
  }

  /** Runs each actor up to its first pause. */
  public void start() {
    context.unobservedSql.setSchedulerThread(Thread.currentThread());
    runUnlessEnded(scheduler::startActors);
  }

  public ScenarioDefinition getDefinition() {
    return context.definition;
  }

  public boolean hasSetUpFailed() {
    return evaluation != null && stepCount == 0;
  }

  public boolean isInstrumented() {
    return loader.isInstrumented();
  }

  public boolean hasUncontrolledWakeUp() {
    return scheduler.hasUncontrolledWakeUp();
  }

  /** Returns whether PostgreSQL rolled back another transaction than the one that waited first. */
  public boolean hasUnusualDeadlockVictim() {
    return context.hasUnusualDeadlockVictim;
  }

  public boolean hasExecutedStep() {
    return stepCount > 0;
  }

  /** Returns the actor that was still running at the statement limit while another was ready. */
  public Optional<String> findActorOverLimit() {
    return Optional.ofNullable(actorOverLimit);
  }

  public boolean hasUntrackedObjects() {
    return context.sharedState.isFull();
  }

  public Map<Integer, Integer> getFaultCallCounts() {
    return context.faults.getCallCountsByActor();
  }

  public String getLetters() {
    return recorder.getLetters();
  }

  public Timeline getTimeline() {
    return context.timeline.toTimeline(context.definition.getActorNames());
  }

  public Database getDatabase() throws SQLException {
    if (context.isRacing()) {
      context.unobservedSql.setSchedulerThread(Thread.currentThread());
    }
    return context.getDatabase();
  }

  public SchemaCatalog readCatalog() throws SQLException {
    return context.getBackend().readCatalog();
  }

  public boolean isReady(int actorIndex) {
    return evaluation == null
        && actorIndex >= 0
        && actorIndex < actors.size()
        && actors.get(actorIndex).isReady();
  }

  public boolean isOver() {
    return IntStream.range(0, actors.size()).noneMatch(this::isReady);
  }

  public List<Run.Position> getPositions() {
    return actors.stream().map(this::getPosition).toList();
  }

  /**
   * Returns the options for the next step. An actor that only polls is not enabled, and no actor is
   * after the statement limit: {@link #finish} runs the rest of such a schedule.
   */
  public ChoicePoint getChoicePoint() {
    int enabled = 0;
    int timingOut = 0;
    List<String> pendingSteps = new ArrayList<>(actors.size());
    for (ActorThread actor : actors) {
      PausePoint point = actor.getPausePoint();
      if (point != null && isReady(actor.index) && !actor.isPolling() && actorOverLimit == null) {
        enabled |= 1 << actor.index;
        timingOut |= point.timesOut().getAsBoolean() ? 1 << actor.index : 0;
      }
      pendingSteps.add(
          point != null
              ? point.description()
              : actor.isBlocked()
                  ? "nothing, because it waits"
                  : "nothing, because it has finished");
    }
    return new ChoicePoint(enabled, timingOut, lastActor, pendingSteps);
  }

  /** Runs one step of an actor that is ready. */
  public ExecutedStep runStep(int actorIndex) {
    ActorThread actor = actors.get(actorIndex);
    PausePoint start = Objects.requireNonNull(actor.getPausePoint());
    context.unobservedSql.setSchedulerThread(Thread.currentThread());
    context.steps.beginStep();
    recorder.beforeStep(actorIndex, start);
    lastActor = actorIndex;
    stepCount++;
    runUnlessEnded(
        () -> {
          scheduler.runStep(actor);
          enforceLimit(actor);
        });
    ExecutedStep step = context.steps.endStep(actorIndex, start, actors);
    recorder.afterStep(step);
    return step;
  }

  /** As {@link #runStep}, but an actor that is not ready ends the execution with a failure. */
  public void requestStep(int actorIndex) {
    if (isReady(actorIndex)) {
      runStep(actorIndex);
    } else if (evaluation == null) {
      evaluation = new Evaluation(Verdict.IMPOSSIBLE_ORDER, explainNotReady(actorIndex), null);
    }
  }

  /** Runs the remaining steps with as few preemptions as possible, and evaluates the schedule. */
  public Outcome finish() {
    while (!isOver()) {
      ChoicePoint choice = getChoicePoint();
      runStep(
          choice.enabledActors() != 0
              ? choice.findPreferredActor(choice.enabledActors())
              : findNextInRotation());
    }
    runUnlessEnded(context.helperThreads::awaitRunningThreads);
    runUnlessEnded(() -> evaluation = new ScheduleEvaluator(context).evaluate());
    context.unobservedSql.setSchedulerThread(null);
    if (Objects.requireNonNull(evaluation).verdict() == Verdict.PASSED) {
      closeResources().ifPresent(failure -> evaluation = failure);
    }
    Evaluation result = Objects.requireNonNull(evaluation);
    Schedule schedule = recorder.toSchedule(context.faults.getInjectedIndexes(), actors);
    return new Outcome(
        result.verdict(),
        result.message(),
        getTimeline(),
        schedule.letters(),
        schedule.toToken(source.id()),
        Optional.ofNullable(result.cause()));
  }

  /** Ends the actors and discards the data. */
  @Override
  public void close() {
    context.unobservedSql.setSchedulerThread(null);
    try {
      scheduler.stopActors();
      // The schedule has already failed or was not finished, so a further failure adds nothing.
      closeResources();
      context.closeDatabase();
    } catch (SQLException e) {
      throw new IllegalStateException(
          "Could not discard the database of scenario " + source.id(), e);
    }
    loader.close();
  }

  private Optional<Evaluation> closeResources() {
    try {
      return context
          .resources
          .closeAll(context)
          .map(
              failure ->
                  new ScheduleEvaluator(context)
                      .describeFailure(
                          Verdict.CHECK_FAILED, "After the race, the clean-up", failure));
    } catch (ScheduleAbortedException e) {
      return Optional.of(new Evaluation(e.verdict, String.valueOf(e.getMessage()), null));
    }
  }

  private void runSetUp() {
    CallbackThread.runAndCatch("The set-up", context, this::configureServers)
        .ifPresent(
            failure ->
                evaluation =
                    new ScheduleEvaluator(context)
                        .describeFailure(
                            Verdict.SET_UP_FAILED, "Before the race, the set-up", failure));
  }

  private void configureServers() throws Exception {
    ScenarioConfigurer configurer = loader.load();
    context.invariantLoader = Thread.currentThread().getContextClassLoader();
    configurer.configure(source.raceFactory().create(context, OptionalInt.empty()));
    int actorCount = context.definition.actors.size();
    if (actorCount == 0 || actorCount > MAX_ACTORS) {
      throw new IllegalStateException(
          "A race needs 1 to " + MAX_ACTORS + " actors, but this one has " + actorCount + ".");
    }
    for (int index = 0; context.definition.hasSeparateServers && index < actorCount; index++) {
      loader.load().configure(source.raceFactory().create(context, OptionalInt.of(index)));
    }
  }

  /**
   * An actor at the limit may be waiting for another, so all get as many steps again, in rotation.
   */
  private void enforceLimit(ActorThread actor) {
    long limit = context.definition.limits.maxStatements() * (actorOverLimit == null ? 1L : 2L);
    int statementCount = context.timeline.getStatementCount();
    if (!actor.isReady()
        || (statementCount < limit && stepCount < limit * MAX_STEPS_PER_STATEMENT)) {
      return;
    }
    if (actorOverLimit == null && actors.stream().filter(ActorThread::isReady).count() > 1) {
      actorOverLimit = actor.getName();
      return;
    }
    String count =
        statementCount >= limit ? statementCount + " statements" : stepCount + " scheduling steps";
    throw new ScheduleAbortedException(
        Verdict.ENDLESS,
        actor.getName()
            + " is still running after "
            + count
            + ", so it may never finish. Check for a loop that retries without a limit.");
  }

  private int findNextInRotation() {
    return IntStream.rangeClosed(1, actors.size())
        .map(offset -> (lastActor + offset) % actors.size())
        .filter(this::isReady)
        .findFirst()
        .orElseThrow();
  }

  private void runUnlessEnded(Runnable action) {
    if (evaluation != null) {
      return;
    }
    try {
      try {
        action.run();
      } finally {
        // Unobserved SQL can cause any other verdict, so it takes precedence.
        context.unobservedSql.throwIfReported();
      }
    } catch (ScheduleAbortedException e) {
      evaluation = new Evaluation(e.verdict, String.valueOf(e.getMessage()), null);
    }
  }

  private Run.Position getPosition(ActorThread actor) {
    PausePoint point = actor.getPausePoint();
    if (point != null && isReady(actor.index)) {
      return new Run.Position(actor.getName(), Run.Status.READY, point.description());
    }
    BlockingReason reason = actor.getBlockingReason();
    return reason == null
        ? new Run.Position(actor.getName(), Run.Status.DONE, "")
        : new Run.Position(
            actor.getName(),
            Run.Status.WAITING,
            scheduler.getRegistry().describeWait(actor, reason));
  }

  private String explainNotReady(int actorIndex) {
    String prefix = "Letter " + (getLetters().length() + 1) + " of the schedule selects ";
    if (actorIndex < 0 || actorIndex >= actors.size()) {
      return prefix
          + "actor "
          + Schedule.toLetter(actorIndex)
          + ", but there are only "
          + actors.size()
          + " actors.";
    }
    Run.Position position = getPosition(actors.get(actorIndex));
    return prefix
        + position.name()
        + ", who "
        + (position.status() == Run.Status.DONE ? "has already finished" : position.detail())
        + ".";
  }
}
