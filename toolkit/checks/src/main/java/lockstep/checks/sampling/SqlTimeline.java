package lockstep.checks.sampling;

import java.util.List;
import java.util.regex.Pattern;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.race.timeline.Timeline.Kind;

/** Interprets the events of a timeline as SQL statements and transactions. */
public record SqlTimeline(Timeline timeline) {
  /** Ends the outcome of a write in auto-commit mode. */
  public static final String COMMITTED_SUFFIX = ", committed";

  private static final Pattern QUERY = Pattern.compile("(?is)(SELECT|VALUES|CALL|WITH)\\b.*");
  private static final Pattern WRITE =
      Pattern.compile("(?s)(batch of \\d+: )?(?i:INSERT INTO|UPDATE \\S+ .*SET|DELETE|MERGE) .*");
  private static final Pattern TRANSACTION_END =
      Pattern.compile("(COMMIT|ROLLBACK)(?! TO SAVEPOINT)\\b.*");

  public static boolean isQuery(Event step) {
    return QUERY.matcher(step.text()).matches() && !step.outcome().isEmpty();
  }

  public static boolean isWrite(Event step) {
    return WRITE.matcher(step.text()).matches() && !step.outcome().isEmpty();
  }

  public static boolean isTransactionEnd(Event step) {
    return TRANSACTION_END.matcher(step.text()).matches();
  }

  /** Returns the numbered events. */
  public List<Event> getSteps() {
    return timeline.events().stream().filter(event -> event.number() > 0).toList();
  }

  public List<Event> getSteps(int actor) {
    return getSteps().stream().filter(step -> step.actor() == actor).toList();
  }

  /** Returns the event that has the result of {@code step}: its wake-up, if it had to wait. */
  public Event findCompletion(Event step) {
    List<Event> events = timeline.events();
    return step.kind() != Kind.WAIT
        ? step
        : events.subList(events.indexOf(step), events.size()).stream()
            .filter(event -> event.actor() == step.actor() && event.kind() == Kind.WAKE)
            .findFirst()
            .orElse(step);
  }

  /**
   * Returns whether no later COMMIT or ROLLBACK ends the transaction of {@code step}. A timeline
   * does not record where a transaction begins, so a query directly before one counts as its part.
   */
  public boolean isAutoCommit(Event step) {
    List<Event> steps = getSteps(step.actor());
    boolean hasUncommittedWrite = false;
    for (Event later : steps.subList(steps.indexOf(step), steps.size())) {
      String outcome = findCompletion(later).outcome();
      if (isTransactionEnd(later) || outcome.contains(COMMITTED_SUFFIX)) {
        return !isTransactionEnd(later);
      }
      hasUncommittedWrite |= isWrite(later) && outcome.matches("[1-9].*");
    }
    return !hasUncommittedWrite;
  }

  /** Returns whether each step of {@code other} is the same statement with the same result. */
  public boolean hasSameResults(Timeline other) {
    return formatResults().equals(new SqlTimeline(other).formatResults());
  }

  private List<List<Object>> formatResults() {
    return getSteps().stream()
        .map(
            step ->
                List.<Object>of(
                    step.actor(), step.kind(), step.text(), findCompletion(step).outcome()))
        .toList();
  }
}
