package lockstep.race.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.race.Exploration;
import lockstep.race.Scenario;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.internal.dependency.DependencyRule;
import lockstep.race.internal.search.GeneratedProgram.ActorProgram;
import lockstep.race.internal.search.GeneratedProgram.Ending;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scenarios.ProgramInterpreter;

/** Large programs complete, in about one schedule for each class of equivalent schedules. */
class ReductionEfficiencyTest {
  private static final int TABLE_COUNT = 4;
  private static final int SHARED_ROW = 0;

  private record RowAccess(int table, int row, boolean isWrite) {
    boolean conflictsWith(RowAccess other) {
      return table == other.table && row == other.row && (isWrite || other.isWrite);
    }

    String toSql() {
      return (isWrite
              ? "UPDATE t%d SET v = MOD(v * 7 + 1, 997) WHERE id = %d"
              : "SELECT v FROM t%d WHERE id = %d")
          .formatted(table, row);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 16", "3, 8", "4, 4"})
  void theMedianContendedProgramNeedsAtMostTwiceItsInequivalentSchedules(
      int actorCount, int statementCount) throws Exception {
    Random random = new Random(1);
    List<List<RowAccess>> actors =
        Stream.generate(() -> generateContendedActors(random, actorCount, statementCount))
            .limit(21)
            .sorted(Comparator.comparingLong(ReductionEfficiencyTest::countEquivalenceClasses))
            .toList()
            .get(10);
    long classCount = countEquivalenceClasses(actors);

    int scheduleCount =
        SearchHarness.runReduced(toProgram(actors), EnumSet.allOf(DependencyRule.class))
            .scheduleCount();

    assertThat(classCount).isGreaterThan(20);
    assertThat((long) scheduleCount).isBetween(classCount, 2 * classCount);
  }

  @Test
  void fourActorsWithPrivateReadsAndOneCounterCompleteByDefault() {
    List<List<RowAccess>> actors = new ArrayList<>();
    for (int row = 1; row <= 4; row++) {
      actors.add(new ArrayList<>(Collections.nCopies(15, new RowAccess(0, row, false))));
      actors.getLast().add(new RowAccess(0, SHARED_ROW, true));
    }
    GeneratedProgram.CURRENT.set(toProgram(actors));

    Exploration exploration = Scenario.of(ProgramInterpreter.class, "declareProgram").explore();

    assertThat(exploration.failure()).isEmpty();
    assertThat(exploration.summary()).matches("2\\d\\d schedules, which cover all others");
  }

  /** Half of the statements write, and three quarters access a shared row. */
  private static List<List<RowAccess>> generateContendedActors(
      Random random, int actorCount, int statementCount) {
    return IntStream.rangeClosed(1, actorCount)
        .mapToObj(
            ownRow ->
                Stream.generate(
                        () ->
                            new RowAccess(
                                random.nextInt(TABLE_COUNT),
                                random.nextInt(4) < 3 ? SHARED_ROW : ownRow,
                                random.nextBoolean()))
                    .limit(statementCount)
                    .toList())
        .toList();
  }

  private static GeneratedProgram toProgram(List<List<RowAccess>> actors) {
    String tableDdl =
        "CREATE TABLE t%1$d (id INT PRIMARY KEY, v INT); INSERT INTO t%1$d VALUES (0, 0), (1, 0), (2, 0), (3, 0), (4, 0);";
    return new GeneratedProgram(
        IntStream.range(0, TABLE_COUNT).mapToObj(tableDdl::formatted).collect(Collectors.joining()),
        List.of(),
        actors.stream()
            .map(
                accesses ->
                    new ActorProgram(
                        IsolationLevel.READ_COMMITTED,
                        Ending.AUTO_COMMIT,
                        accesses.stream().map(RowAccess::toSql).toList()))
            .toList());
  }

  private static long countEquivalenceClasses(List<List<RowAccess>> actors) {
    return countCanonicalSchedules(
        actors, Collections.nCopies(actors.size(), 0), Set.of(), new HashMap<>());
  }

  /** Counts the schedules in which no step could move ahead of a step of a later actor. */
  private static long countCanonicalSchedules(
      List<List<RowAccess>> actors,
      List<Integer> positions,
      Set<Integer> excluded,
      Map<List<Object>, Long> cache) {
    List<Integer> unfinished =
        IntStream.range(0, actors.size())
            .filter(actor -> positions.get(actor) < actors.get(actor).size())
            .boxed()
            .toList();
    Long known = unfinished.isEmpty() ? Long.valueOf(1) : cache.get(List.of(positions, excluded));
    if (known != null) {
      return known;
    }
    long count = 0;
    for (int actor : unfinished) {
      if (!excluded.contains(actor)) {
        RowAccess access = actors.get(actor).get(positions.get(actor));
        Set<Integer> nextExcluded =
            unfinished.stream()
                .filter(
                    other ->
                        (other < actor || excluded.contains(other))
                            && !access.conflictsWith(actors.get(other).get(positions.get(other))))
                .collect(Collectors.toSet());
        List<Integer> nextPositions = new ArrayList<>(positions);
        nextPositions.set(actor, positions.get(actor) + 1);
        count += countCanonicalSchedules(actors, nextPositions, nextExcluded, cache);
      }
    }
    cache.put(List.of(positions, excluded), count);
    return count;
  }
}
