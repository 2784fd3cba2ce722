package lockstep.quiz;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;

/** Asks for the weakest isolation level that prevents a failing timeline. */
record IsolationQuestions(SampledRace race, Random random) {
  // SERIALIZABLE is no choice of its own, because H2's does not prevent write skew.
  private static final List<ContentBlock> CHOICES =
      List.of(
          new Paragraph("READ COMMITTED"),
          new Paragraph("REPEATABLE READ"),
          new Paragraph("no level, not even SERIALIZABLE"));
  private static final List<IsolationLevel> LEVELS =
      List.of(
          IsolationLevel.READ_COMMITTED,
          IsolationLevel.REPEATABLE_READ,
          IsolationLevel.SERIALIZABLE);
  // Most failing timelines occur at every level, so only one in this many of them is used.
  private static final int NO_LEVEL_ODDS = 3;

  List<Question> generate() {
    List<Question> questions = new ArrayList<>();
    for (ScheduleSample schedule : race.getReproducibleSchedules()) {
      Timeline withDirtyReads = schedule.timelinesByLevel().get(IsolationLevel.READ_UNCOMMITTED);
      if (withDirtyReads != null) {
        List<Timeline> replays =
            LEVELS.stream()
                .map(level -> Objects.requireNonNull(schedule.timelinesByLevel().get(level)))
                .toList();
        createQuestion(schedule.timeline(), replays).ifPresent(questions::add);
        if (!new SqlTimeline(withDirtyReads).hasSameResults(schedule.timeline())) {
          createQuestion(withDirtyReads, replays).ifPresent(questions::add);
        }
      }
    }
    return questions;
  }

  /** {@code replays} has the timeline of the same statements at each of {@link #LEVELS}. */
  private Optional<Question> createQuestion(Timeline timeline, List<Timeline> replays) {
    // The code is not shown, because it may set a level.
    TimelineView view = new TimelineView(timeline, CodeExcerpt.EMPTY);
    List<Boolean> occurs = replays.stream().map(view.getSql()::hasSameResults).toList();
    int keyIndex = Math.min(occurs.lastIndexOf(true) + 1, CHOICES.size() - 1);
    boolean isEngineSpecific =
        !occurs.get(1).equals(occurs.get(2))
            || occurs.subList(0, keyIndex).contains(false)
            || (occurs.getLast() && hasOverlappingTransactions(view.getSql()))
            || timeline.events().stream().anyMatch(e -> e.outcome().startsWith("rejected"));
    if (isEngineSpecific
        || !view.isPredictable()
        || (occurs.getLast() && random.nextInt(NO_LEVEL_ODDS) > 0)) {
      return Optional.empty();
    }
    List<ContentBlock> proof =
        List.of(
            new Paragraph("The same statements at " + LEVELS.get(keyIndex).getSqlName() + ":"),
            new TimelineView(replays.get(keyIndex), CodeExcerpt.EMPTY).toFullTimeline());
    Event lastEvent = timeline.events().getLast();
    return view.describeStart(race.sample(), lastEvent)
        .map(
            start -> {
              List<ContentBlock> body = new ArrayList<>(start);
              body.add(new Paragraph("This timeline was recorded at an unknown isolation level."));
              body.add(view.toSteps(lastEvent, TimelineView::formatOutcome));
              body.add(
                  new Paragraph(
                      "Which is the weakest isolation level at which the timeline cannot"
                          + " occur, because a statement has another result or is rolled back?"));
              return new Question(
                  QuestionKind.ISOLATION,
                  race.exerciseId(),
                  QuestionKind.ISOLATION + view.formatStatements(lastEvent) + keyIndex,
                  body,
                  CHOICES,
                  keyIndex,
                  proof);
            });
  }

  private static boolean hasOverlappingTransactions(SqlTimeline sql) {
    Set<Integer> actorsInTransaction = new HashSet<>();
    for (Event step : sql.getSteps()) {
      actorsInTransaction.remove(step.actor());
      if (!actorsInTransaction.isEmpty()) {
        return true;
      }
      if (!SqlTimeline.isTransactionEnd(step) && !sql.isAutoCommit(step)) {
        actorsInTransaction.add(step.actor());
      }
    }
    return false;
  }
}
