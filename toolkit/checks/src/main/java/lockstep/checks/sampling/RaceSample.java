package lockstep.checks.sampling;

import java.util.List;
import java.util.Map;
import lockstep.race.Verdict;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.timeline.Timeline;

/**
 * Some schedules of one race, with the state of the database before and after each.
 *
 * @param tables the tables after the set-up
 * @param sequences the next value of each sequence after the set-up
 * @param isolation the level at which {@link ScheduleSample#reproducible} was determined
 */
public record RaceSample(
    List<TableState> tables,
    Map<String, String> sequences,
    IsolationLevel isolation,
    List<ScheduleSample> schedules) {

  /** The sample of a race that cannot be sampled. */
  public static final RaceSample EMPTY =
      new RaceSample(List.of(), Map.of(), IsolationLevel.READ_COMMITTED, List.of());

  /**
   * The committed rows of a table, sorted.
   *
   * @param constraints phrases such as "primary key (id)"
   */
  public record TableState(
      String name, List<String> columns, List<String> constraints, List<List<String>> rows) {}

  /**
   * One execution.
   *
   * @param order the requested letters. The letters of an actor that waits were postponed, and
   *     those of an actor that had finished were skipped.
   * @param reproducible whether the timeline's SQL alone, without the Java code, gives the same
   *     results. If it does not, the timeline omits a fact that a reader needs.
   * @param finalRows the rows at the end, for each table whose rows the SQL alone reproduces
   * @param timelinesByLevel for a failing schedule, what the SQL alone does at each level
   */
  public record ScheduleSample(
      String order,
      Verdict verdict,
      String message,
      Timeline timeline,
      boolean reproducible,
      Map<String, List<List<String>>> finalRows,
      Map<IsolationLevel, Timeline> timelinesByLevel) {}
}
