package lockstep.race.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import lockstep.race.ScenarioSources;
import lockstep.race.internal.dependency.DependencyRule;
import lockstep.race.internal.dependency.FootprintAnalyzer;
import lockstep.race.internal.model.SearchKnowledge;
import scenarios.ProgramInterpreter;

/** Runs one of the two searches alone on a generated program. */
final class SearchHarness {
  /** The distinct outcomes, and the number of schedules since the latest restart. */
  record SearchResult(Set<String> outcomes, int scheduleCount) {}

  private SearchHarness() {}

  static SearchResult runUnreduced(GeneratedProgram program) throws NoSuchMethodException {
    return runUntilStable(
        program,
        runner ->
            new UnreducedSearch(runner).run(Integer.MAX_VALUE, Integer.MAX_VALUE, trace -> {}));
  }

  static SearchResult runReduced(GeneratedProgram program, Set<DependencyRule> rules)
      throws NoSuchMethodException {
    return runUntilStable(
        program,
        runner -> {
          FootprintAnalyzer analyzer =
              new FootprintAnalyzer(
                  runner.readCatalog().orElseThrow(), rules, hasSeenDeadlock(runner));
          ReducedSearch search = new ReducedSearch(runner, analyzer, List.of());
          while (!search.isComplete() && runner.canContinue() && runner.getGaps().isEmpty()) {
            search.exploreNextSchedule();
          }
          assertThat(analyzer.hasSeenSessionStatement()).isFalse();
        });
  }

  private static SearchResult runUntilStable(
      GeneratedProgram program, Consumer<ScheduleRunner> search) throws NoSuchMethodException {
    GeneratedProgram.CURRENT.set(program);
    ScheduleRunner runner =
        new ScheduleRunner(ScenarioSources.create(ProgramInterpreter.class, "declareProgram"));
    while (true) {
      GeneratedProgram.OUTCOMES.clear();
      runner.restart();
      int initialCount = runner.getScheduleCount();
      boolean hadSeenDeadlock = hasSeenDeadlock(runner);
      search.accept(runner);
      assertThat(runner.getFailure().map(ScheduleRunner.FailedSchedule::outcome))
          .as("%s", program.actors())
          .isEmpty();
      assertThat(runner.getGaps()).as("%s", program.actors()).isEmpty();
      if (!runner.needsRestart() && hadSeenDeadlock == hasSeenDeadlock(runner)) {
        assertThat(runner.isAtScheduleLimit()).isFalse();
        return new SearchResult(
            Set.copyOf(GeneratedProgram.OUTCOMES), runner.getScheduleCount() - initialCount);
      }
    }
  }

  private static boolean hasSeenDeadlock(ScheduleRunner runner) {
    return runner.getKnowledge().hasObserved(SearchKnowledge.Observation.DEADLOCK);
  }
}
