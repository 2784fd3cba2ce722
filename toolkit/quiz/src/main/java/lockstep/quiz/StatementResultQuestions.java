package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.race.timeline.Timeline.Event;
import lockstep.race.timeline.Timeline.Kind;

/** Asks for the row count, the rows or the error of a statement that follows a concurrent write. */
record StatementResultQuestions(SampledRace race, Random random) {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
  private static final int MAX_DISTANCE = 20;
  private static final String WAITS = "waits for a lock";
  private static final String DUPLICATE_KEY = "rejected: duplicate key";
  private static final String NO_ROWS = "no rows";
  private static final String ROLLED_BACK = "rolled back: deadlock or write conflict";

  /** Returns at most one question for each result, so that the commonest is not always the key. */
  List<Question> generate() {
    List<Question> questions = new ArrayList<>();
    for (ScheduleSample schedule : race.getReproducibleSchedules()) {
      TimelineView view = race.createView(schedule.timeline());
      for (Event step : view.getSql().getSteps()) {
        if (followsConcurrentWrite(view, step)) {
          Stream.of(step, view.getSql().findCompletion(step))
              .distinct()
              .filter(view::isPredictableUpTo)
              .forEach(event -> createQuestion(view, step, event).ifPresent(questions::add));
        }
      }
    }
    Collections.shuffle(questions, random);
    Set<ContentBlock> keys = new HashSet<>();
    return questions.stream().filter(question -> keys.add(question.choices().getFirst())).toList();
  }

  private Optional<Question> createQuestion(TimelineView view, Event step, Event event) {
    List<String> observed = findResults(other -> other.text().equals(step.text()));
    boolean isWrite = SqlTimeline.isWrite(step);
    // A result that no schedule changes does not test concurrency, unless a dirty read would.
    if (observed.size() < 2 && (isWrite || !couldBeDirtyRead(view, step))) {
      return Optional.empty();
    }
    if (isGuessableOrAmbiguous(view, step, event)) {
      return Optional.empty();
    }
    List<String> results = new ArrayList<>(List.of(formatResult(event)));
    results.addAll(observed);
    if (isWrite) {
      results.addAll(listWriteResults(step));
    } else {
      String selectList = step.text().split("(?i) WHERE ", 2)[0];
      results.addAll(findResults(other -> other.text().startsWith(selectList)));
      boolean isAggregate = selectList.matches("(?i).*(\\(|NEXT VALUE).*");
      results.addAll(isAggregate ? List.of(WAITS) : List.of(NO_ROWS, WAITS));
    }
    results.removeIf(result -> result.equals(WAITS) && event.kind() == Kind.WAKE);
    String facts =
        view.describeStart(race.sample(), event)
            + view.formatStatements(event)
            + results.getFirst();
    results.removeIf(result -> !isWrite && hasUnrelatedNumber(result, facts));
    if (results.stream().distinct().count() < Question.MIN_CHOICES) {
      results.add(ROLLED_BACK);
    }
    if (results.stream().distinct().filter(r -> !List.of(WAITS, ROLLED_BACK).contains(r)).count()
            < 2
        || results.stream()
            .anyMatch(result -> result.matches(".* and \\d+ more|.*never called.*"))) {
      return Optional.empty();
    }
    return view.describeStart(race.sample(), event)
        .flatMap(
            start -> {
              List<ContentBlock> body = new ArrayList<>(start);
              body.add(race.describeExecution(view.timeline(), ""));
              body.add(
                  view.toSteps(
                      event,
                      shown -> shown.equals(event) ? "?" : TimelineView.formatOutcome(shown)));
              body.add(
                  new Paragraph(
                      event.kind() == Kind.WAKE
                          ? "What is the result of statement " + step.number() + " when it resumes?"
                          : "What is the immediate result of statement " + step.number() + "?"));
              return race.createQuestion(
                  QuestionKind.STATEMENT_RESULT,
                  view.formatStatements(event) + event.kind(),
                  body,
                  results.stream().map(Paragraph::new).toList(),
                  List.of(view.toFullTimeline()));
            });
  }

  /** Detects a result that the page already shows, and a wait that may complete a deadlock. */
  private static boolean isGuessableOrAmbiguous(TimelineView view, Event step, Event event) {
    boolean repeatsEarlierResult =
        view.getEventsUpTo(step).stream()
            .filter(
                earlier -> earlier.number() < step.number() && earlier.text().equals(step.text()))
            .anyMatch(earlier -> formatResult(earlier).equals(formatResult(event)));
    return repeatsEarlierResult
        || (event.kind() == Kind.WAIT
            && view.timeline().events().stream().anyMatch(e -> e.outcome().equals(ROLLED_BACK)));
  }

  /** A reader can exclude a result that has a number far from all numbers on the page. */
  private static boolean hasUnrelatedNumber(String result, String facts) {
    List<Long> known = findNumbers(facts);
    return findNumbers(result).stream()
        .anyMatch(
            number -> known.stream().allMatch(other -> Math.abs(number - other) > MAX_DISTANCE));
  }

  private static List<Long> findNumbers(String text) {
    return NUMBER.matcher(text).results().map(number -> Long.valueOf(number.group())).toList();
  }

  private static List<String> listWriteResults(Event step) {
    if (step.text().startsWith("batch of ")) {
      return List.of("rows [1, 1]", "rows [1, 0]", WAITS, "rows [0, 0]");
    }
    return step.text().toUpperCase(Locale.ROOT).startsWith("INSERT")
        ? List.of(
            DUPLICATE_KEY, WAITS, step.outcome().contains(", key") ? "0 rows" : "1 row", "0 rows")
        : List.of("1 row", "0 rows", WAITS);
  }

  /** Returns the results of the matching statements in all sampled schedules. */
  private List<String> findResults(Predicate<Event> filter) {
    return race.sample().schedules().stream()
        .flatMap(
            s -> Stream.concat(Stream.of(s.timeline()), s.timelinesByLevel().values().stream()))
        .map(SqlTimeline::new)
        .flatMap(
            sql ->
                sql.getSteps().stream()
                    .filter(filter)
                    .flatMap(step -> Stream.of(step, sql.findCompletion(step))))
        .map(StatementResultQuestions::formatResult)
        .filter(result -> !result.equals(ROLLED_BACK) && !result.startsWith("error"))
        .distinct()
        .toList();
  }

  private static String formatResult(Event event) {
    return event.kind() == Kind.WAIT ? WAITS : TimelineView.formatOutcome(event);
  }

  /** Returns whether another actor has an uncommitted write with every number in the query. */
  private static boolean couldBeDirtyRead(TimelineView view, Event query) {

    return view.getEventsUpTo(query).reversed().stream()
        .filter(earlier -> earlier.actor() != query.actor() && earlier.number() > 0)
        .takeWhile(earlier -> !SqlTimeline.isTransactionEnd(earlier))
        .filter(earlier -> SqlTimeline.isWrite(earlier) && !view.getSql().isAutoCommit(earlier))
        .anyMatch(write -> findNumbers(write.text()).containsAll(findNumbers(query.text())));
  }

  private static boolean followsConcurrentWrite(TimelineView view, Event step) {
    return view.getEventsUpTo(step).stream()
        .filter(earlier -> earlier.actor() != step.actor() && TimelineView.takesLock(earlier))
        .anyMatch(
            earlier ->
                !Collections.disjoint(
                    TimelineView.findTableNames(earlier), TimelineView.findTableNames(step)));
  }
}
