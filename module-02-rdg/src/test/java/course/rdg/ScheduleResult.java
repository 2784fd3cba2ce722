package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import lockstep.race.Outcome;
import lockstep.race.Run;
import lockstep.race.Scenario;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;

/** The timeline of a student's schedule, and the row that is stored after it. */
record ScheduleResult(Timeline timeline, PersonRow row) {
  private static final int ALICE_INDEX = 0;
  private static final int BOB_INDEX = 1;
  private static final int STEPS_PER_USER = 5;
  private static final List<String> TRANSACTION_END_STATEMENTS = List.of("COMMIT", "ROLLBACK");

  static ScheduleResult of(Scenario scenario, String schedule) throws SQLException {
    List<Integer> actorIndexes = Schedule.parseActorIndexes(schedule);
    assertValidSchedule(schedule, actorIndexes);
    try (Run run = scenario.start()) {
      for (int actorIndex : actorIndexes) {
        // Lock waits differ between databases, and a schedule must run on all of them.
        if (run.positions().get(actorIndex).status() == Run.Status.READY) {
          run.step(actorIndex);
        }
      }
      Outcome outcome = run.finish();
      assertThat(outcome.verdict())
          .withFailMessage("\n%s", outcome)
          .isIn(Verdict.PASSED, Verdict.CHECK_FAILED);
      return new ScheduleResult(outcome.timeline(), PersonRow.readRows(run.database()).getFirst());
    }
  }

  boolean hasRollback() {
    return getStatements().stream().anyMatch(statement -> statement.text().equals("ROLLBACK"));
  }

  /** Returns the number of the first statement that runs during the other user's transaction. */
  OptionalInt findFirstOverlap() {
    List<Event> statements = getStatements();
    for (int i = 1; i < statements.size(); i++) {
      Event previous = statements.get(i - 1);
      if (statements.get(i).actor() != previous.actor()
          && !TRANSACTION_END_STATEMENTS.contains(previous.text())) {
        return OptionalInt.of(statements.get(i).number());
      }
    }
    return OptionalInt.empty();
  }

  void assertCondition(boolean condition, String failureMessage) {
    assertThat(condition).withFailMessage("\n%s\n\n%s", timeline, failureMessage).isTrue();
  }

  /** Prints the timeline of a passing schedule, because the student must read it too. */
  void printTimeline(String conclusion) {
    System.out.println(timeline + "\n\n" + conclusion);
  }

  private List<Event> getStatements() {
    return timeline.events().stream().filter(event -> event.number() > 0).toList();
  }

  private static void assertValidSchedule(String schedule, List<Integer> actorIndexes) {
    int aliceStepCount = Collections.frequency(actorIndexes, ALICE_INDEX);
    int bobStepCount = Collections.frequency(actorIndexes, BOB_INDEX);
    assertThat(aliceStepCount + bobStepCount)
        .withFailMessage("A schedule has only A, B and spaces, and this is \"%s\".", schedule)
        .isEqualTo(actorIndexes.size());
    assertThat(aliceStepCount == STEPS_PER_USER && bobStepCount == STEPS_PER_USER)
        .withFailMessage(
            "Each user needs %d letters, one for each statement, but \"%s\" gives Alice %d and Bob %d.",
            STEPS_PER_USER, schedule, aliceStepCount, bobStepCount)
        .isTrue();
  }
}
