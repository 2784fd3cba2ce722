package lockstep.quiz;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lockstep.checks.sampling.RaceSample;
import lockstep.checks.sampling.RaceSample.TableState;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.quiz.ContentBlock.RowTable;
import lockstep.quiz.ContentBlock.StepTable;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.race.timeline.Timeline.Kind;

/** One execution, as the blocks of a question and of its proof. */
record TimelineView(Timeline timeline, CodeExcerpt code) {
  static final int MAX_STEPS = 12;
  private static final int MAX_ROWS = 8;
  private static final Pattern TABLE_NAME =
      Pattern.compile("(?i)\\b(?:FROM|INTO|JOIN|(?<!FOR )UPDATE)\\s+(\\w+)");

  SqlTimeline getSql() {
    return new SqlTimeline(timeline);
  }

  static Set<String> findTableNames(Event step) {
    return TABLE_NAME
        .matcher(step.text())
        .results()
        .map(match -> match.group(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  static boolean takesLock(Event step) {
    return SqlTimeline.isWrite(step)
        || step.text().toUpperCase(Locale.ROOT).contains(" FOR UPDATE");
  }

  /** Returns the outcome without the commit, which the step's label already states. */
  static String formatOutcome(Event event) {
    return event.outcome().replace(SqlTimeline.COMMITTED_SUFFIX, "");
  }

  /**
   * Returns whether {@link Question#DATABASE_RULES} determine the events up to {@code lastEvent}.
   * They do not say which transaction a deadlock aborts, or what a step without SQL does.
   */
  boolean isPredictableUpTo(Event lastEvent) {
    List<Event> events = getEventsUpTo(lastEvent);
    return events.stream().filter(event -> event.number() > 0).count() <= MAX_STEPS
        && events.stream()
            .noneMatch(event -> event.outcome().matches("(rolled back|error|rejected: lock).*"))
        && events.stream()
            .filter(event -> event.number() > 0)
            .allMatch(
                step ->
                    SqlTimeline.isQuery(step)
                        || SqlTimeline.isWrite(step)
                        || SqlTimeline.isTransactionEnd(step));
  }

  boolean isPredictable() {
    return isPredictableUpTo(timeline.events().getLast());
  }

  List<Event> getEventsUpTo(Event lastEvent) {
    return timeline.events().subList(0, timeline.events().lastIndexOf(lastEvent) + 1);
  }

  /** Identifies the statements up to {@code lastEvent}, regardless of the code. */
  String formatStatements(Event lastEvent) {
    return getEventsUpTo(lastEvent).stream()
        .filter(event -> event.number() > 0)
        .map(step -> step.actor() + step.text())
        .collect(Collectors.joining("\n"));
  }

  /**
   * Returns the database events up to {@code lastEvent}, and the notes that precede all steps.
   *
   * @param outcomeFormatter returns the outcome to show; a wait is shown if it returns ""
   */
  ContentBlock toSteps(Event lastEvent, Function<Event, String> outcomeFormatter) {
    List<Event> shown = new ArrayList<>();
    for (Event event : getEventsUpTo(lastEvent)) {
      boolean isInitialNote =
          event.kind() == Kind.NOTE
              && event.source().isEmpty()
              && shown.stream().allMatch(earlier -> earlier.number() == 0);
      if (event.number() > 0 || event.kind() == Kind.WAKE || isInitialNote) {
        String outcome = outcomeFormatter.apply(event);
        shown.add(
            relabel(event, outcome.isEmpty() && event.kind() == Kind.WAIT ? "waits" : outcome));
      }
    }
    return new StepTable(new Timeline(timeline.actors(), shown));
  }

  /** Returns every event with its result. */
  ContentBlock toFullTimeline() {
    return new StepTable(
        new Timeline(
            timeline.actors(),
            timeline.events().stream()
                .map(event -> relabel(event, formatOutcome(event)))
                .toList()));
  }

  /**
   * Returns the code, followed by the initial state of what the steps up to {@code lastEvent} use.
   * The result is empty if a table is too large to show.
   */
  Optional<List<ContentBlock>> describeStart(RaceSample sample, Event lastEvent) {
    List<Event> steps = getEventsUpTo(lastEvent).stream().filter(e -> e.number() > 0).toList();
    List<ContentBlock> blocks = new ArrayList<>(code.toBlocks());
    for (TableState table : sample.tables()) {
      String sql =
          steps.stream()
              .filter(step -> findTableNames(step).contains(table.name()))
              .map(step -> step.text().toLowerCase(Locale.ROOT))
              .collect(Collectors.joining("\n"));
      if (!sql.isEmpty()) {
        if (table.rows().size() > MAX_ROWS) {
          return Optional.empty();
        }
        blocks.add(describeTable(table, sql));
      }
    }
    sample
        .sequences()
        .forEach(
            (name, value) -> {
              if (steps.stream().anyMatch(step -> containsWord(step.text(), name))) {
                blocks.add(
                    new Paragraph(
                        "The next value of the sequence %s is %s.".formatted(name, value)));
              }
            });
    return Optional.of(blocks);
  }

  String formatLabel(Event event) {
    List<String> labels = new ArrayList<>();
    code.findLineNumber(event.source()).ifPresent(number -> labels.add("line " + number));
    if (event.number() > 0
        && (SqlTimeline.isQuery(event) || SqlTimeline.isWrite(event))
        && event.kind() != Kind.FAULT
        && getSql().isAutoCommit(event)) {
      labels.add("auto-commit");
    }
    return String.join(", ", labels);
  }

  private Event relabel(Event event, String outcome) {
    return new Event(
        event.actor(), event.number(), event.kind(), event.text(), outcome, formatLabel(event));
  }

  /** Omits the columns that {@code sql} does not use. */
  private static ContentBlock describeTable(TableState table, String sql) {
    boolean inserts = sql.contains("insert into") || sql.contains("merge into");
    boolean usesAllColumns = sql.matches("(?s).*(select (\\w+\\.)?\\*|into \\w+ values).*");
    List<Integer> indexes =
        IntStream.range(0, table.columns().size())
            .filter(i -> i == 0 || usesAllColumns || containsWord(sql, table.columns().get(i)))
            .boxed()
            .toList();
    String constraints =
        table.constraints().stream()
            .filter(phrase -> inserts || !phrase.startsWith("the "))
            .map(phrase -> "; " + phrase)
            .collect(Collectors.joining());
    return new RowTable(
        "Table " + table.name() + " at the start" + constraints,
        selectCells(table.columns(), indexes),
        table.rows().stream().map(row -> selectCells(row, indexes)).toList());
  }

  static List<String> selectCells(List<String> row, List<Integer> indexes) {
    return indexes.stream().map(row::get).toList();
  }

  private static boolean containsWord(String text, String word) {
    return Pattern.compile("(?i)\\b" + Pattern.quote(word) + "\\b").matcher(text).find();
  }
}
