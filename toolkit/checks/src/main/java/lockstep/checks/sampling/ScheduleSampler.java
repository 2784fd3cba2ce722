package lockstep.checks.sampling;

import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.RaceSample.TableState;
import lockstep.race.Outcome;
import lockstep.race.Run;
import lockstep.race.Scenario;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.Schema;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;

/** Executes permutations of one schedule on H2. The same code always gives the same sample. */
public final class ScheduleSampler {
  /** The system property that lets a JVM sample. Without it, no resource is searched for. */
  public static final String ENABLED_PROPERTY = "lockstep.sampleSchedules";

  /** If a module has this resource, its race checks report a {@link RaceSample} as JSON. */
  public static final String REQUEST_RESOURCE = "lockstep-sample-schedules";

  private static final int MAX_SCHEDULES = 10;
  private static final int MAX_PERMUTATIONS = 14;
  private static final int MAX_STEPS = 30;
  private static final Set<Verdict> COMPLETED_VERDICTS =
      Set.of(Verdict.PASSED, Verdict.CHECK_FAILED, Verdict.ACTOR_FAILED, Verdict.DEADLOCK);

  private record Execution(
      List<Integer> order, Outcome outcome, Map<String, List<List<String>>> finalRows) {
    /** Excludes the exception, which has no value equality. */
    List<Object> getResults() {
      return List.of(outcome.timeline(), outcome.message(), finalRows);
    }
  }

  private final Scenario scenario;
  private final Schema initialState;
  private final List<TableState> tables;
  private final Map<String, String> sequences;

  private ScheduleSampler(Scenario scenario, DatabaseReader reader) throws SQLException {
    this.scenario = scenario;
    initialState = reader.readSchema();
    tables = reader.readTables();
    sequences = reader.readSequences();
  }

  /**
   * Returns {@link RaceSample#EMPTY} for a race that has one actor or too many steps, or whose
   * values depend on the time or on chance.
   *
   * @param firstOrder the letters of a failing schedule, or else empty
   */
  public static RaceSample sample(Scenario scenario, String firstOrder) throws SQLException {
    ScheduleSampler sampler;
    try (Run run = scenario.start()) {
      if (run.positions().size() < 2) {
        return RaceSample.EMPTY;
      }
      sampler = new ScheduleSampler(scenario, new DatabaseReader(run.database()));
    }
    return sampler.samplePermutations(Schedule.parseActorIndexes(firstOrder));
  }

  public static boolean isRequestedFor(Class<?> testClass) {
    return Boolean.getBoolean(ENABLED_PROPERTY)
        && testClass.getResource("/" + REQUEST_RESOURCE) != null;
  }

  /** Detects a use of the system clock, on which two executions in one second could agree. */
  public static boolean containsCurrentDate(String text) {
    return text.contains(LocalDate.now(ZoneOffset.UTC).toString());
  }

  private RaceSample samplePermutations(List<Integer> firstOrder) throws SQLException {
    Execution first = execute(scenario, firstOrder);
    List<Integer> order = new ArrayList<>(Schedule.parseActorIndexes(first.outcome().order()));
    if (order.size() > MAX_STEPS || !isCompleted(first)) {
      return RaceSample.EMPTY;
    }
    Map<String, Execution> executionsByOrder = new LinkedHashMap<>();
    Random random = new Random(scenario.id().hashCode());
    for (int i = 0; i < MAX_PERMUTATIONS && executionsByOrder.size() < MAX_SCHEDULES; i++) {
      Execution execution = execute(scenario, List.copyOf(order));
      if (i == 0 && !execution.getResults().equals(first.getResults())) {
        return RaceSample.EMPTY;
      }
      if (isCompleted(execution)) {
        executionsByOrder.putIfAbsent(execution.outcome().order(), execution);
      }
      Collections.shuffle(order, random);
    }
    List<Execution> executions = List.copyOf(executionsByOrder.values());
    if (containsCurrentDate(
        tables + " " + executions.stream().map(Execution::getResults).toList())) {
      return RaceSample.EMPTY;
    }
    return replayExecutions(executions);
  }

  /** The code may have set a level, which the timeline does not show. */
  private RaceSample replayExecutions(List<Execution> executions) throws SQLException {
    RaceSample sample = replayExecutions(executions, IsolationLevel.READ_COMMITTED);
    if (countReproducible(sample) < executions.size() && countReproducible(sample) > 0) {
      for (IsolationLevel level :
          List.of(IsolationLevel.REPEATABLE_READ, IsolationLevel.READ_UNCOMMITTED)) {
        RaceSample other = replayExecutions(executions, level);
        if (countReproducible(other) == executions.size()) {
          return other;
        }
      }
    }
    return sample;
  }

  private RaceSample replayExecutions(List<Execution> executions, IsolationLevel isolation)
      throws SQLException {
    List<ScheduleSample> schedules = new ArrayList<>();
    boolean hasComparedLevels = false;
    for (Execution execution : executions) {
      Outcome outcome = execution.outcome();
      SqlTimeline timeline = new SqlTimeline(outcome.timeline());
      Execution replay = replay(timeline, isolation);
      boolean reproducible = timeline.hasSameResults(replay.outcome().timeline());
      Map<String, List<List<String>>> finalRows = new TreeMap<>(execution.finalRows());
      finalRows.entrySet().retainAll(replay.finalRows().entrySet());
      Map<IsolationLevel, Timeline> timelinesByLevel = new EnumMap<>(IsolationLevel.class);
      if (reproducible && outcome.verdict() == Verdict.CHECK_FAILED && !hasComparedLevels) {
        hasComparedLevels = true;
        for (IsolationLevel level : IsolationLevel.values()) {
          timelinesByLevel.put(level, replay(timeline, level).outcome().timeline());
        }
      }
      schedules.add(
          new ScheduleSample(
              execution.order().stream()
                  .map(actor -> String.valueOf(Schedule.toLetter(actor)))
                  .collect(Collectors.joining()),
              outcome.verdict(),
              outcome.message(),
              outcome.timeline(),
              reproducible,
              finalRows,
              timelinesByLevel));
    }
    return new RaceSample(tables, sequences, isolation, schedules);
  }

  private Execution replay(SqlTimeline timeline, IsolationLevel isolation) throws SQLException {
    return execute(
        new SqlReplay(initialState, timeline, isolation).toScenario(),
        timeline.getSteps().stream().map(Event::actor).toList());
  }

  /** Each step goes to the first remaining actor in {@code order} that is ready. */
  private Execution execute(Scenario executed, List<Integer> order) throws SQLException {
    try (Run run = executed.start()) {
      List<Integer> remaining = new ArrayList<>(order);
      while (!run.isOver()) {
        List<Run.Position> actors = run.positions();
        Optional<Integer> next =
            Stream.concat(remaining.stream(), IntStream.range(0, actors.size()).boxed())
                .filter(actor -> actors.get(actor).status() == Run.Status.READY)
                .findFirst();
        remaining.remove(/* element */ next.orElseThrow());
        run.step(next.orElseThrow());
      }
      // An invariant may write, so the rows are read before it runs.
      Map<String, List<List<String>>> rows = new DatabaseReader(run.database()).readRows(tables);
      return new Execution(order, run.finish(), rows);
    }
  }

  private static boolean isCompleted(Execution execution) {
    return COMPLETED_VERDICTS.contains(execution.outcome().verdict());
  }

  private static long countReproducible(RaceSample sample) {
    return sample.schedules().stream().filter(ScheduleSample::reproducible).count();
  }
}
