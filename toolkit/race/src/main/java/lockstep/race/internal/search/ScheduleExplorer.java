package lockstep.race.internal.search;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lockstep.race.Exploration;
import lockstep.race.Outcome;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.dependency.DependencyRule;
import lockstep.race.internal.dependency.FootprintAnalyzer;
import lockstep.race.internal.model.SearchKnowledge;
import lockstep.race.internal.scheduler.ExecutedStep;
import lockstep.race.internal.scheduler.ExecutionPlan;
import lockstep.race.internal.scheduler.ScenarioSource;
import lockstep.race.internal.scheduler.ScheduleExecution;
import lockstep.race.internal.search.ScheduleRunner.FailedSchedule;
import lockstep.race.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * Searches a scenario in three phases: a shallow unreduced search, which also covers state inside
 * libraries; the reduced search, which covers every behaviour; and the minimization of a failure.
 */
public final class ScheduleExplorer {
  private static final int SHALLOW_MAX_COST = 1;
  private static final int SHALLOW_MAX_SCHEDULES = 200;
  private static final int MINIMIZATION_MAX_SCHEDULES = 800;

  private final ScenarioSource source;
  private final ScheduleRunner runner;
  private @Nullable SchemaCatalog catalog;
  private boolean isReduced;

  public ScheduleExplorer(ScenarioSource source) {
    this.source = source;
    runner = new ScheduleRunner(source);
  }

  public Exploration explore() {
    Optional<FailedSchedule> failure = Optional.empty();
    boolean isComplete;
    do {
      runner.restart();
      isComplete = search();
      // A failure from before a restart is real, even if the new search stops before it.
      failure = runner.getFailure().isPresent() ? runner.getFailure() : failure;
    } while (runner.needsRestart() && !runner.isAtScheduleLimit());

    if (failure.isPresent()) {
      return new Exploration(
          runner.getScheduleCount(),
          Optional.of(simplifyStops(failure.get())),
          List.of(),
          isReduced);
    }
    if ((!isComplete || runner.needsRestart())
        && (runner.isAtScheduleLimit() || runner.getGaps().isEmpty())) {
      runner.addGap(CoverageGap.ofScheduleLimit(runner.getDefinition().limits.maxSchedules()));
    }
    return new Exploration(
        runner.getScheduleCount(),
        findMissingProof(),
        runner.getGaps().stream().map(CoverageGap::omitted).toList(),
        isReduced);
  }

  /** Returns whether the search ran to its end. */
  private boolean search() {
    isReduced = false;
    UnreducedSearch unreduced = new UnreducedSearch(runner);
    List<ExecutionTrace> shallowTraces = new ArrayList<>();
    unreduced.run(SHALLOW_MAX_COST, SHALLOW_MAX_SCHEDULES, shallowTraces::add);
    if (runner.getFailure().isEmpty()
        && !unreduced.isComplete()
        && runner.canContinue()
        && runner.canReduce()) {
      isReduced = searchWithReduction(unreduced, shallowTraces);
    }
    if (!isReduced) {
      unreduced.run(
          Integer.MAX_VALUE,
          runner.getFailure().isEmpty() ? Integer.MAX_VALUE : MINIMIZATION_MAX_SCHEDULES,
          trace -> {});
    }
    return isReduced || unreduced.isComplete();
  }

  /** Returns whether the reduced search covered every behaviour or found a failure. */
  private boolean searchWithReduction(
      UnreducedSearch unreduced, List<ExecutionTrace> shallowTraces) {
    if (catalog == null) {
      catalog = runner.readCatalog().orElse(null);
      if (catalog == null) {
        return false;
      }
    }
    boolean hasSeenDeadlock = hasSeenDeadlock();
    FootprintAnalyzer analyzer =
        new FootprintAnalyzer(catalog, EnumSet.allOf(DependencyRule.class), hasSeenDeadlock);
    ReducedSearch reduced = new ReducedSearch(runner, analyzer, shallowTraces);
    while (!reduced.isComplete()) {
      Optional<ExecutionTrace> trace =
          runner.canContinue() ? reduced.exploreNextSchedule() : Optional.empty();
      if (runner.getFailure().isPresent()) {
        unreduced.run(Integer.MAX_VALUE, MINIMIZATION_MAX_SCHEDULES, unused -> {});
        if (!unreduced.hasMinimalFailure() && trace.isPresent()) {
          minimizeByEquivalence(reduced, analyzer, trace.get());
        }
        return true;
      }
      if (trace.isEmpty() || analyzer.hasSeenSessionStatement()) {
        return false;
      }
      if (hasSeenDeadlock != hasSeenDeadlock()) {
        return searchWithReduction(unreduced, shallowTraces);
      }
    }
    return true;
  }

  /** For a failure too deep for the unreduced search: tries the best schedule of each class. */
  private void minimizeByEquivalence(
      ReducedSearch reduced, FootprintAnalyzer analyzer, ExecutionTrace firstFailure) {
    Optional<ExecutionTrace> trace = Optional.of(firstFailure);
    for (int count = 0;
        count < MINIMIZATION_MAX_SCHEDULES && trace.isPresent() && runner.canContinue();
        count++) {
      if (trace.get().hasFailed()) {
        Set<ExecutionPlan.ActorCall> faults = trace.get().faults();
        new PreemptionMinimizer(trace.get(), analyzer)
            .findSchedule(runner.getFailure().orElseThrow().trace().getCost())
            .ifPresent(actors -> runner.runSchedule(faults, List.of(), createChooser(actors)));
      }
      trace =
          reduced.isComplete() || !runner.canContinue()
              ? Optional.empty()
              : reduced.exploreNextSchedule();
    }
  }

  private static ScheduleRunner.ActorChooser createChooser(List<Integer> actors) {
    return (steps, choice) ->
        steps.size() < actors.size() && choice.isEnabled(actors.get(steps.size()))
            ? actors.get(steps.size())
            : choice.findPreferredActor(choice.enabledActors());
  }

  private boolean hasSeenDeadlock() {
    return runner.getKnowledge().hasObserved(SearchKnowledge.Observation.DEADLOCK);
  }

  /** Prefers a failure that needs no switch between Java accesses; otherwise shows the accesses. */
  private Outcome simplifyStops(FailedSchedule failure) {
    Outcome original = failure.outcome();
    Schedule schedule = Schedule.fromToken(original.token());
    if (schedule.stops().isEmpty() || original.verdict() == Verdict.WATCHDOG) {
      return original;
    }
    List<Integer> regularSteps =
        failure.trace().steps().stream()
            .filter(ExecutedStep::isRegular)
            .map(ExecutedStep::actor)
            .toList();
    return replayLeniently(
            new Schedule("", schedule.faultIndexes(), List.of()), regularSteps, original.verdict())
        .or(
            () ->
                replayLeniently(
                    schedule, Schedule.parseActorIndexes(schedule.letters()), original.verdict()))
        .orElse(original);
  }

  private Optional<Outcome> replayLeniently(
      Schedule schedule, List<Integer> actors, Verdict expected) {
    try (ScheduleExecution execution =
        ScheduleExecution.create(source, ExecutionPlan.forReplay(schedule))) {
      execution.start();
      for (int actor : actors) {
        if (execution.isReady(actor)) {
          execution.runStep(actor);
        }
      }
      return Optional.of(execution.finish()).filter(outcome -> outcome.verdict() == expected);
    }
  }

  /** Returns why a search in which no schedule failed must not pass. */
  private Optional<Outcome> findMissingProof() {
    List<CoverageGap> gaps = runner.getGaps();
    if (!runner.hasExecutedStep()) {
      return Optional.of(
          createOutcome(
              Verdict.NO_STEPS,
              "No actor executed a statement or accessed shared state, so there was no race to explore. Check that the code under test uses race.dataSource(), on the actor's own thread."));
    }
    if (gaps.isEmpty() || runner.getDefinition().allowsIncompleteSearch) {
      return Optional.empty();
    }
    String causes = gaps.stream().map(CoverageGap::explanation).collect(Collectors.joining("\n"));
    return Optional.of(
        createOutcome(
            Verdict.INCOMPLETE,
            "The search is incomplete: no schedule failed, but one that was not executed could.\n"
                + causes
                + "\nTo accept a partial search, the test can call race.allowIncompleteSearch()."));
  }

  private Outcome createOutcome(Verdict verdict, String message) {
    Timeline empty = new Timeline(runner.getDefinition().getActorNames(), List.of());
    return new Outcome(
        verdict, message, empty, "", Schedule.EMPTY.toToken(source.id()), Optional.empty());
  }
}
