package lockstep.quiz;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lockstep.checks.sampling.RaceSample;
import lockstep.checks.sampling.RaceSample.ScheduleSample;
import lockstep.checks.sampling.SqlTimeline;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.timeline.Timeline;

/**
 * The sampled schedules of one race on one variant.
 *
 * @param changedMembers those of {@code members} that characterize the variant
 * @param prefersCode whether to show code that a question does not need, as for a student's own
 */
record SampledRace(
    String exerciseId,
    RaceSample sample,
    List<SourceMember> members,
    List<SourceMember> changedMembers,
    boolean prefersCode) {

  /** Returns the schedules whose timeline has every fact that its results depend on. */
  List<ScheduleSample> getReproducibleSchedules() {
    return sample.schedules().stream()
        .filter(schedule -> schedule.reproducible() && !schedule.timeline().events().isEmpty())
        .toList();
  }

  TimelineView createView(Timeline timeline) {
    return createView(timeline, prefersCode);
  }

  /**
   * Shows the members that executed the steps, if they fit.
   *
   * @param needsCode whether to show the changed members if only given code executed the steps
   */
  TimelineView createView(Timeline timeline, boolean needsCode) {
    List<SourceMember> executed =
        members.stream()
            .filter(
                member ->
                    new SqlTimeline(timeline)
                        .getSteps().stream()
                            .anyMatch(step -> member.findLineIndex(step.source()).isPresent()))
            .toList();
    CodeExcerpt code =
        CodeExcerpt.select(
            members,
            executed.isEmpty() && needsCode ? changedMembers : executed,
            CodeExcerpt.MAX_LINES);
    // The stated level gives the same results, but code that sets another would contradict it.
    boolean setsOtherLevel =
        Stream.of(IsolationLevel.values())
            .anyMatch(
                level -> level != sample.isolation() && code.getText().contains(level.name()));
    return new TimelineView(timeline, setsOtherLevel ? CodeExcerpt.EMPTY : code);
  }

  ContentBlock describeExecution(Timeline timeline, String remark) {
    return new Paragraph(
        "%s execute these statements at %s, in the numbered order.%s"
            .formatted(
                String.join(" and ", timeline.actors()), sample.isolation().getSqlName(), remark));
  }

  /** Returns empty if there are too few distinct choices. The first choice is the key. */
  Optional<Question> createQuestion(
      QuestionKind kind,
      String identity,
      List<ContentBlock> body,
      List<? extends ContentBlock> choices,
      List<ContentBlock> proof) {
    List<ContentBlock> distinct =
        choices.stream().<ContentBlock>map(c -> c).distinct().limit(Question.MAX_CHOICES).toList();
    return distinct.size() < Question.MIN_CHOICES
        ? Optional.empty()
        : Optional.of(new Question(kind, exerciseId, kind + identity, body, distinct, 0, proof));
  }
}
