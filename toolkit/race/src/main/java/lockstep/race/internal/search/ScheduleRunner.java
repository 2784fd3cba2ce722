package lockstep.race.internal.search;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lockstep.race.Outcome;
import lockstep.race.Verdict;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.memory.SharedStateTracker;
import lockstep.race.internal.model.ScenarioDefinition;
import lockstep.race.internal.model.SearchKnowledge;
import lockstep.race.internal.scheduler.ChoicePoint;
import lockstep.race.internal.scheduler.ExecutedStep;
import lockstep.race.internal.scheduler.ExecutionPlan;
import lockstep.race.internal.scheduler.ExecutionPlan.ActorCall;
import lockstep.race.internal.scheduler.ScenarioSource;
import lockstep.race.internal.scheduler.ScheduleExecution;
import lockstep.race.internal.search.ExecutionTrace.Decision;
import org.jspecify.annotations.Nullable;

/** Executes the schedules that the searches request, and keeps the best failure and the gaps. */
final class ScheduleRunner {
  /**
   * Chooses each actor after the requested prefix. It is asked again if the execution is repeated.
   */
  @FunctionalInterface
  interface ActorChooser {
    ActorChooser NON_PREEMPTIVE =
        (steps, choice) -> choice.findPreferredActor(choice.enabledActors());

    int chooseActor(List<ExecutedStep> steps, ChoicePoint choice);
  }

  /** A failing schedule. */
  record FailedSchedule(Outcome outcome, ExecutionTrace trace) {}

  // After these verdicts, further schedules would be slow or would fail in the same way.
  private static final Set<Verdict> FINAL_VERDICTS =
      EnumSet.of(Verdict.WATCHDOG, Verdict.ENDLESS, Verdict.SET_UP_FAILED, Verdict.UNOBSERVED_SQL);
  private static final Comparator<FailedSchedule> SIMPLEST_FIRST =
      Comparator.<FailedSchedule>comparingInt(failure -> failure.trace.getCost())
          .thenComparingInt(failure -> failure.outcome.timeline().events().size());
  private static final int MAX_ATTEMPTS_ON_SERVER = 30;
  private static final int MAX_SCHEDULES_AFTER_GAP = 200;

  private final ScenarioSource source;
  private final SearchKnowledge knowledge = new SearchKnowledge();
  private final ReplayComparator comparator = new ReplayComparator();
  private final Map<CoverageGap.GapType, CoverageGap> gaps = new TreeMap<>();
  private ScenarioDefinition definition;
  private @Nullable FailedSchedule failure;
  private boolean isInstrumented;
  private boolean hasExecutedStep;
  private boolean hasUncontrolledWakeUp;
  private int knowledgeVersion;
  private int scheduleCount;
  private int scheduleCountAtFirstGap = Integer.MAX_VALUE;

  ScheduleRunner(ScenarioSource source) {
    this.source = source;
    definition = new ScenarioDefinition(source.defaultLimits());
  }

  SearchKnowledge getKnowledge() {
    return knowledge;
  }

  /** Returns what the latest execution declared. */
  ScenarioDefinition getDefinition() {
    return definition;
  }

  Optional<FailedSchedule> getFailure() {
    return Optional.ofNullable(failure);
  }

  List<CoverageGap> getGaps() {
    return List.copyOf(gaps.values());
  }

  int getScheduleCount() {
    return scheduleCount;
  }

  boolean hasExecutedStep() {
    return hasExecutedStep;
  }

  boolean hasStableKeys() {
    return !comparator.hasSeenGeneratedValues();
  }

  /** Reduction needs to see all Java state, and each transaction must belong to one actor. */
  boolean canReduce() {
    return definition.allowsReduction
        && isInstrumented
        && definition.actors.size() > 1
        && !knowledge.hasObserved(SearchKnowledge.Observation.SHARED_TRANSACTION)
        && !knowledge.hasObserved(SearchKnowledge.Observation.DRIVER_CALL);
  }

  /** Returns whether new scheduling points have made the executed schedules obsolete. */
  boolean needsRestart() {
    return knowledge.getVersion() != knowledgeVersion && !hasFinalVerdict();
  }

  void restart() {
    knowledgeVersion = knowledge.getVersion();
    failure = null;
  }

  boolean canContinue() {
    boolean isAlreadyIncomplete =
        !definition.allowsIncompleteSearch
            && scheduleCount - MAX_SCHEDULES_AFTER_GAP >= scheduleCountAtFirstGap;
    return !needsRestart() && !hasFinalVerdict() && !isAlreadyIncomplete && !isAtScheduleLimit();
  }

  boolean isAtScheduleLimit() {
    return scheduleCount >= definition.limits.maxSchedules();
  }

  boolean hasFinalVerdict() {
    return failure != null && FINAL_VERDICTS.contains(failure.outcome.verdict());
  }

  /** Returns empty if the code did not repeat the steps of {@code prefix}. */
  Optional<ExecutionTrace> runSchedule(
      Set<ActorCall> faults, List<Decision> prefix, ActorChooser chooser) {
    scheduleCount++;
    // A server occasionally wakes its waiting statements in another order than usual.
    for (int attempt = 1; ; attempt++) {
      try (ScheduleExecution execution =
          ScheduleExecution.create(source, ExecutionPlan.forSearch(knowledge, faults))) {
        execution.start();
        definition = execution.getDefinition();
        isInstrumented = execution.isInstrumented();
        List<Decision> decisions = new ArrayList<>();
        List<ExecutedStep> steps = new ArrayList<>();
        Optional<String> difference = replayPrefix(execution, prefix, decisions, steps);
        ActorChooser rest = difference.isEmpty() ? chooser : ActorChooser.NON_PREEMPTIVE;
        for (ChoicePoint choice = execution.getChoicePoint();
            choice.enabledActors() != 0;
            choice = execution.getChoicePoint()) {
          int actor = rest.chooseActor(steps, choice);
          decisions.add(new Decision(choice, actor));
          steps.add(execution.runStep(actor));
        }
        if (execution.hasUnusualDeadlockVictim() && attempt < MAX_ATTEMPTS_ON_SERVER) {
          continue;
        }
        Outcome outcome = execution.finish();
        ExecutionTrace trace =
            new ExecutionTrace(
                faults, decisions, steps, execution.getFaultCallCounts(), !outcome.passed());
        recordResult(execution, outcome, trace);
        if (difference.isEmpty()) {
          return Optional.of(trace);
        }
        if (!hasUncontrolledWakeUp || attempt == MAX_ATTEMPTS_ON_SERVER || !outcome.passed()) {
          addGap(CoverageGap.ofNondeterminism(difference.get(), hasUncontrolledWakeUp));
          return Optional.empty();
        }
      }
    }
  }

  /** Runs only the set-up, which may create tables of its own. Returns empty if it fails. */
  Optional<SchemaCatalog> readCatalog() {
    try (ScheduleExecution execution =
        ScheduleExecution.create(source, ExecutionPlan.forSearch(knowledge, Set.of()))) {
      if (execution.hasSetUpFailed()) {
        recordResult(
            execution,
            execution.finish(),
            new ExecutionTrace(Set.of(), List.of(), List.of(), Map.of(), true));
        return Optional.empty();
      }
      return Optional.of(execution.readCatalog());
    } catch (SQLException e) {
      throw new IllegalStateException("Could not read the catalog of scenario " + source.id(), e);
    }
  }

  private Optional<String> replayPrefix(
      ScheduleExecution execution,
      List<Decision> prefix,
      List<Decision> decisions,
      List<ExecutedStep> steps) {
    List<String> actorNames = definition.getActorNames();
    for (Decision expected : prefix) {
      ChoicePoint actual = execution.getChoicePoint();
      Optional<String> difference =
          comparator.findDifference(expected.choice(), actual, actorNames);
      if (difference.isPresent()) {
        return difference;
      }
      decisions.add(expected);
      steps.add(execution.runStep(expected.actor()));
    }
    return Optional.empty();
  }

  private void recordResult(ScheduleExecution execution, Outcome outcome, ExecutionTrace trace) {
    hasExecutedStep |= execution.hasExecutedStep();
    hasUncontrolledWakeUp |= execution.hasUncontrolledWakeUp();
    execution
        .findActorOverLimit()
        .ifPresent(
            name -> addGap(CoverageGap.ofStatementLimit(name, definition.limits.maxStatements())));
    if (execution.hasUntrackedObjects()) {
      addGap(CoverageGap.ofObjectLimit(SharedStateTracker.MAX_OBJECTS));
    }
    if (!outcome.passed()) {
      FailedSchedule candidate = new FailedSchedule(outcome, trace);
      if (failure == null
          || outcome.verdict() == Verdict.SET_UP_FAILED
          || SIMPLEST_FIRST.compare(candidate, failure) < 0) {
        failure = candidate;
      }
    }
  }

  void addGap(CoverageGap gap) {
    gaps.putIfAbsent(gap.type(), gap);
    scheduleCountAtFirstGap = Math.min(scheduleCountAtFirstGap, scheduleCount);
  }
}
