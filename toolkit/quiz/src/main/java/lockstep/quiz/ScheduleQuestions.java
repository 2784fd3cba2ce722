package lockstep.quiz;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.quiz.ContentBlock.RowTable;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.timeline.Timeline.Event;

/** Asks which of several orders of the same statements fails. */
record ScheduleQuestions(SampledRace race) {
  List<Question> generate() {
    return race.getReproducibleSchedules().stream()
        .filter(schedule -> schedule.verdict() == Verdict.CHECK_FAILED)
        .flatMap(schedule -> createQuestion(schedule).stream())
        .limit(1)
        .toList();
  }

  private Optional<Question> createQuestion(ScheduleSample failing) {
    TimelineView view = race.createView(failing.timeline(), /* needsCode= */ true);
    int switchCount = countSwitches(failing.order());
    List<String> passingOrders =
        race.getReproducibleSchedules().stream()
            .filter(schedule -> schedule.verdict() == Verdict.PASSED)
            .map(ScheduleSample::order)
            .sorted(Comparator.comparingInt(order -> Math.abs(countSwitches(order) - switchCount)))
            .limit(Question.MAX_CHOICES - 1)
            .toList();
    Optional<String> symptom = RaceTrial.findSymptom(failing.message());
    String executedOrder =
        view.getSql().getSteps().stream()
            .map(step -> String.valueOf(Schedule.toLetter(step.actor())))
            .collect(Collectors.joining());
    // Otherwise the key could be recognized as the choice with the most switches.
    if (passingOrders.stream().noneMatch(order -> countSwitches(order) >= switchCount)
        || symptom.isEmpty()
        || view.code().isEmpty()
        || !view.isPredictable()
        || !hasOrdinarySteps(view.getSql())
        || !executedOrder.equals(failing.order())) {
      return Optional.empty();
    }
    List<ContentBlock> choices =
        Stream.concat(Stream.of(failing.order()), passingOrders.stream())
            .map(ScheduleQuestions::formatOrder)
            .toList();
    Event lastEvent = failing.timeline().events().getLast();
    return view.describeStart(race.sample(), lastEvent)
        .flatMap(
            start -> {
              List<ContentBlock> body = new ArrayList<>(start);
              body.addAll(describeStatements(view));
              body.add(
                  new Paragraph(
                      "In which order does the test fail with this message? \""
                          + symptom.get()
                          + "\""));
              return race.createQuestion(
                  QuestionKind.SCHEDULE,
                  view.formatStatements(lastEvent),
                  body,
                  choices,
                  List.of(
                      view.toFullTimeline(),
                      new Paragraph(failing.message()),
                      new Paragraph("The check passes in each of the other orders.")));
            });
  }

  /** Steps that occur only after the failure would make the other orders meaningless. */
  private boolean hasOrdinarySteps(SqlTimeline failing) {
    return IntStream.range(0, failing.timeline().actors().size())
        .allMatch(
            actor ->
                race.sample().schedules().stream()
                    .filter(schedule -> schedule.verdict() == Verdict.PASSED)
                    .map(schedule -> listSources(new SqlTimeline(schedule.timeline()), actor))
                    .anyMatch(listSources(failing, actor)::equals));
  }

  private static List<String> listSources(SqlTimeline sql, int actor) {
    return sql.getSteps(actor).stream()
        .map(step -> step.source() + step.text().split(" ", 2)[0])
        .toList();
  }

  private List<ContentBlock> describeStatements(TimelineView view) {
    List<String> actors = view.timeline().actors();
    List<List<String>> rows = new ArrayList<>();
    for (int actor = 0; actor < actors.size(); actor++) {
      List<Event> steps = view.getSql().getSteps(actor);
      for (int index = 0; index < steps.size(); index++) {
        Event step = steps.get(index);
        rows.add(
            List.of(
                "" + Schedule.toLetter(actor) + (index + 1),
                actors.get(actor),
                hideComputedValues(step, index),
                view.formatLabel(step)));
      }
    }
    return List.of(
        new Paragraph(
            "%s run at %s. The table lists their usual statements. A ? is a value that the code computes from an earlier result. If a result makes the code take another branch, that user's later steps are those of the branch. The steps of a user who waits for a lock are postponed until it is released."
                .formatted(String.join(" and ", actors), race.sample().isolation().getSqlName())),
        new RowTable("The statements", List.of("step", "user", "statement", "note"), rows));
  }

  /** Replaces each word that differs in the same statement of another schedule. */
  private String hideComputedValues(Event step, int index) {
    String[] words = step.text().split(" ", -1);
    for (ScheduleSample schedule : race.sample().schedules()) {
      List<Event> steps = new SqlTimeline(schedule.timeline()).getSteps(step.actor());
      if (index < steps.size() && steps.get(index).source().equals(step.source())) {
        String[] otherWords = steps.get(index).text().split(" ", -1);
        for (int i = 0; otherWords.length == words.length && i < words.length; i++) {
          if (!words[i].equals(otherWords[i])) {
            words[i] = words[i].replaceFirst("'.*'|-?\\d+|true|false", "?");
          }
        }
      }
    }
    return String.join(" ", words);
  }

  private static ContentBlock formatOrder(String letters) {
    Map<Character, Integer> stepCounts = new HashMap<>();
    List<String> labels = new ArrayList<>();
    for (int i = 0; i < letters.length(); i++) {
      labels.add("" + letters.charAt(i) + stepCounts.merge(letters.charAt(i), 1, Integer::sum));
    }
    return new Paragraph(String.join(" ", labels));
  }

  private static int countSwitches(String letters) {
    return (int)
        IntStream.range(1, letters.length())
            .filter(i -> letters.charAt(i) != letters.charAt(i - 1))
            .count();
  }
}
