package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.checks.sampling.RaceSample;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.race.Verdict;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.race.timeline.Timeline.Kind;

/**
 * Asks whose call ends with an exception. The timeline stops before it would show the reaction.
 *
 * @param exceptionType a type that the race's actors are known not to catch
 */
record ExceptionQuestions(SampledRace race, String exceptionType, Random random) {
  private static final Pattern THROWS_NOTE = Pattern.compile("(?s)throws (\\w+).*");

  /** Returns the type of an exception that ends an actor in a passing schedule. */
  static Optional<String> findExceptionType(RaceSample sample) {
    return sample.schedules().stream()
        .filter(schedule -> schedule.verdict() == Verdict.PASSED)
        .flatMap(schedule -> findThrownTypes(schedule.timeline()).values().stream())
        .findFirst();
  }

  /** Returns whether a question could show all the code that a schedule executes. */
  static boolean hasCompleteCode(SampledRace race) {
    return race.getReproducibleSchedules().stream()
        .anyMatch(schedule -> isDeterminedByCode(race.createView(schedule.timeline())));
  }

  List<Question> generate() {
    List<ScheduleSample> schedules = new ArrayList<>(race.getReproducibleSchedules());
    Collections.shuffle(schedules, random);
    Set<Integer> keys = new HashSet<>();
    return schedules.stream()
        .flatMap(schedule -> createQuestion(race.createView(schedule.timeline())).stream())
        .filter(question -> keys.add(question.keyIndex()))
        .toList();
  }

  private Optional<Question> createQuestion(TimelineView view) {
    List<String> actors = view.timeline().actors();
    Map<Integer, String> thrownTypes = findThrownTypes(view.timeline());
    if (actors.size() != 2
        || !view.isPredictable()
        || !isDeterminedByCode(view)
        || !view.code().getText().contains(exceptionType)
        || !thrownTypes.values().stream().allMatch(exceptionType::equals)) {
      return Optional.empty();
    }
    Event lastEvent = findLastShownEvent(view);
    List<ContentBlock> choices =
        Stream.of("neither", "only " + actors.getFirst(), "only " + actors.getLast(), "both")
            .<ContentBlock>map(Paragraph::new)
            .toList();
    int keyIndex = thrownTypes.keySet().stream().mapToInt(actor -> 1 << actor).sum();
    return view.describeStart(race.sample(), lastEvent)
        .map(
            start -> {
              List<ContentBlock> body = new ArrayList<>(start);
              body.add(
                  race.describeExecution(
                      view.timeline(), " The results and any later statements are not shown."));
              body.add(view.toSteps(lastEvent, event -> ""));
              body.add(new Paragraph("Who gets the exception " + exceptionType + "?"));
              return new Question(
                  QuestionKind.EXCEPTION,
                  race.exerciseId(),
                  exceptionType + view.formatStatements(lastEvent) + keyIndex,
                  body,
                  choices,
                  keyIndex,
                  List.of(view.toFullTimeline()));
            });
  }

  private static boolean isDeterminedByCode(TimelineView view) {
    List<Event> statements =
        view.getSql().getSteps().stream()
            .filter(step -> !SqlTimeline.isTransactionEnd(step))
            .toList();
    return view.code().complete()
        && statements.stream().map(Event::actor).distinct().count() == 2
        && statements.stream()
            .allMatch(step -> view.code().findLineNumber(step.source()).isPresent());
  }

  /** Omits the last actor's trailing queries and its COMMIT or ROLLBACK, which reveal the key. */
  private static Event findLastShownEvent(TimelineView view) {
    List<Event> events =
        new ArrayList<>(
            view.timeline().events().stream()
                .filter(event -> event.number() > 0 || event.kind() == Kind.WAKE)
                .toList());
    while (SqlTimeline.isTransactionEnd(events.getLast())) {
      events.removeLast();
    }
    int actor = events.getLast().actor();
    boolean hasWritten = view.getSql().getSteps(actor).stream().anyMatch(SqlTimeline::isWrite);
    while (hasWritten
        && events.getLast().actor() == actor
        && SqlTimeline.isQuery(events.getLast())
        && !TimelineView.takesLock(events.getLast())) {
      events.removeLast();
    }
    return events.getLast();
  }

  private static Map<Integer, String> findThrownTypes(Timeline timeline) {
    Map<Integer, String> typesByActor = new TreeMap<>();
    for (Event event : timeline.events()) {
      Matcher note = THROWS_NOTE.matcher(event.text());
      if (event.kind() == Kind.NOTE && note.matches()) {
        typesByActor.put(event.actor(), note.group(1));
      }
    }
    return typesByActor;
  }
}
