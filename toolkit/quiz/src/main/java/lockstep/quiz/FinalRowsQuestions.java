package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.RaceSample.TableState;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.quiz.ContentBlock.RowTable;
import lockstep.race.timeline.Timeline.Event;

/** Asks for the rows of a table that two actors have tried to write. */
record FinalRowsQuestions(SampledRace race, Random random) {
  private static final int MAX_COLUMNS = 4;

  /** Returns at most one question for each final state. */
  List<Question> generate() {
    List<ScheduleSample> schedules = new ArrayList<>(race.getReproducibleSchedules());
    Collections.shuffle(schedules, random);
    Map<ContentBlock, Question> questionsByKey = new LinkedHashMap<>();
    for (ScheduleSample schedule : schedules) {
      TimelineView view = race.createView(schedule.timeline());
      for (TableState table : race.sample().tables()) {
        List<List<String>> rows = schedule.finalRows().get(table.name());
        if (rows != null && view.isPredictable() && countWriters(view, table) > 1) {
          createQuestion(view, table, rows)
              .ifPresent(
                  question -> questionsByKey.putIfAbsent(question.choices().getFirst(), question));
        }
      }
    }
    return List.copyOf(questionsByKey.values());
  }

  private Optional<Question> createQuestion(
      TimelineView view, TableState table, List<List<String>> finalRows) {
    List<List<List<String>>> states = new ArrayList<>(List.of(finalRows));
    race.sample().schedules().stream()
        .map(schedule -> schedule.finalRows().getOrDefault(table.name(), finalRows))
        .forEach(states::add);
    states.add(table.rows());
    List<Integer> columns = selectColumns(table, states);
    List<List<List<String>>> choices =
        new ArrayList<>(
            states.stream()
                .map(rows -> rows.stream().map(r -> TimelineView.selectCells(r, columns)).toList())
                .distinct()
                .toList());
    // The initial state is rarely the key, so it follows the combinations of the final states.
    int finalCount = Math.max(1, choices.size() - 1);
    choices.addAll(finalCount, combineStates(choices.subList(0, finalCount)));
    choices.addAll(combineStates(choices));
    if (table.rows().isEmpty() && finalRows.size() == 2) {
      // Either of two inserts may seem to be the one that fails.
      choices.addAll(1, choices.getFirst().stream().map(List::of).toList());
    }
    choices.addAll(
        repeatChanges(
            table.rows().stream().map(row -> TimelineView.selectCells(row, columns)).toList(),
            choices.getFirst()));
    Event lastEvent = view.timeline().events().getLast();
    String header = formatRow(TimelineView.selectCells(table.columns(), columns));
    return view.describeStart(race.sample(), lastEvent)
        .flatMap(
            start -> {
              List<ContentBlock> body = new ArrayList<>(start);
              body.add(race.describeExecution(view.timeline(), " The results are not shown."));
              body.add(view.toSteps(lastEvent, event -> ""));
              body.add(
                  new Paragraph(
                      "Which rows does the table %s have at the end? Each row is given as %s."
                          .formatted(table.name(), header)));
              return race.createQuestion(
                  QuestionKind.FINAL_ROWS,
                  view.formatStatements(lastEvent) + table.name(),
                  body,
                  choices.stream().map(FinalRowsQuestions::formatRows).toList(),
                  List.of(
                      view.toFullTimeline(),
                      new RowTable(
                          "Table " + table.name() + " at the end", table.columns(), finalRows)));
            });
  }

  /** Returns the first column, and the columns whose values differ between the states. */
  private static List<Integer> selectColumns(TableState table, List<List<List<String>>> states) {
    return IntStream.range(0, table.columns().size())
        .filter(
            column ->
                column == 0
                    || states.stream()
                            .map(rows -> rows.stream().map(row -> row.get(column)).toList())
                            .distinct()
                            .count()
                        > 1)
        .limit(MAX_COLUMNS)
        .boxed()
        .toList();
  }

  /**
   * Returns the states that result when two states exchange one cell, followed by states with one
   * more row. The exchanged states come in pairs, so no value of a cell is in the majority.
   */
  private List<List<List<String>>> combineStates(List<List<List<String>>> states) {
    List<List<List<List<String>>>> pairs = new ArrayList<>();
    List<List<List<String>>> unions = new ArrayList<>();
    List<List<String>> first = states.getFirst();

    for (List<List<String>> second : states.subList(1, states.size())) {
      for (List<String> secondRow : second) {
        List<List<String>> sameKey =
            first.stream().filter(row -> row.getFirst().equals(secondRow.getFirst())).toList();
        if (sameKey.isEmpty()) {
          unions.add(Stream.concat(first.stream(), Stream.of(secondRow)).toList());
        }
        for (int column = 1; sameKey.size() == 1 && column < secondRow.size(); column++) {
          List<String> firstRow = sameKey.getFirst();
          pairs.add(
              List.of(
                  replaceCell(first, firstRow, column, secondRow.get(column)),
                  replaceCell(second, secondRow, column, firstRow.get(column))));
        }
      }
    }
    Collections.shuffle(pairs, random);
    return Stream.concat(pairs.stream().flatMap(List::stream), unions.stream())
        .filter(state -> !states.contains(state))
        .toList();
  }

  /** Returns the states in which the change of one number is applied a second time. */
  private static List<List<List<String>>> repeatChanges(
      List<List<String>> initial, List<List<String>> result) {
    List<List<List<String>>> states = new ArrayList<>();
    for (int index = 0; initial.size() == result.size() && index < result.size(); index++) {
      List<String> row = result.get(index);
      for (int column = 1; column < row.size(); column++) {
        String before = initial.get(index).get(column);
        if (Stream.of(before, row.get(column)).allMatch(cell -> cell.matches("-?\\d{1,15}"))) {
          long repeated = 2 * Long.parseLong(row.get(column)) - Long.parseLong(before);
          states.add(replaceCell(result, row, column, String.valueOf(repeated)));
        }
      }
    }
    return states;
  }

  private static List<List<String>> replaceCell(
      List<List<String>> state, List<String> row, int column, String value) {
    List<String> changedRow = new ArrayList<>(row);
    changedRow.set(column, value);
    return state.stream().map(other -> other.equals(row) ? changedRow : other).toList();
  }

  private static long countWriters(TimelineView view, TableState table) {
    return view.getSql().getSteps().stream()
        .filter(step -> SqlTimeline.isWrite(step))
        .filter(step -> TimelineView.findTableNames(step).contains(table.name()))
        .map(Event::actor)
        .distinct()
        .count();
  }

  /** Sorts the rows, so that equal sets of rows are equal choices. */
  private static ContentBlock formatRows(List<List<String>> rows) {
    return new Paragraph(
        rows.isEmpty()
            ? "no rows"
            : rows.stream()
                .map(FinalRowsQuestions::formatRow)
                .sorted()
                .collect(Collectors.joining(", ")));
  }

  private static String formatRow(List<String> cells) {
    return "(" + String.join(", ", cells) + ")";
  }
}
