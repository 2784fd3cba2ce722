package lockstep.race.anomaly;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import lockstep.race.Exploration;
import lockstep.race.Outcome;
import lockstep.race.Run;
import lockstep.race.Scenario;
import lockstep.race.Schedule;
import lockstep.race.Verdict;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** The anomalies in Adya's classification, and one that spans several transactions. */
public enum Anomaly {
  G0("G0", "dirty write", "ABBABA"),
  G1A("G1a", "aborted read", "ABAB"),
  G1B("G1b", "intermediate read", "ABAAB"),
  G1C("G1c", "circular information flow", "ABABAB"),
  OTV("OTV", "observed transaction vanishes", "ABBAAB"),
  PMP("PMP", "phantom", "ABBAA"),
  P4("P4", "lost update", "ABAABB"),
  G_SINGLE("G-single", "read skew", "ABBBAA"),
  G2_ITEM("G2-item", "write skew", "ABABAB"),
  G2("G2", "write skew on a predicate", "ABABAB"),
  OFFLINE("offline", "lost update across requests", null);

  /** The text to show if the timeline of a result has no events. */
  public static final String HIDDEN_TIMELINE_MESSAGE =
      "The timeline is not shown, because finding this schedule is an exercise.";

  /**
   * One cell of the table.
   *
   * @param searchSummary how many schedules were executed
   * @param explanation what went wrong if the anomaly occurs, and otherwise what prevented it
   * @param timeline a schedule that shows the anomaly, or else one in which it is prevented. It has
   *     no events for {@link #OFFLINE}, whose schedule students must find themselves.
   */
  public record AnomalyResult(
      IsolationLevel isolation,
      Anomaly anomaly,
      boolean occurs,
      String searchSummary,
      String explanation,
      Timeline timeline) {}

  private final String code;
  private final String displayName;
  private final @Nullable String exampleSchedule;

  Anomaly(String code, String displayName, @Nullable String exampleSchedule) {
    this.code = code;
    this.displayName = displayName;
    this.exampleSchedule = exampleSchedule;
  }

  /** Returns its name in the literature, such as "P4". */
  public String getCode() {
    return code;
  }

  public String getDisplayName() {
    return displayName;
  }

  /** Returns a scenario whose invariant fails in the schedules that show this anomaly. */
  public Scenario createScenario(IsolationLevel isolation) {
    return Scenario.of(
        code,
        race -> new AnomalyPrograms(new AccountFixture(race, isolation)).declareProgram(this));
  }

  /** Executes every schedule of the scenario on {@code engine}. */
  public AnomalyResult explore(IsolationLevel isolation, DatabaseEngine engine) {
    Scenario scenario = createScenario(isolation).withEngine(engine);
    Exploration exploration = scenario.explore();
    Optional<Outcome> witness = exploration.failure();
    if (witness.isPresent() && witness.get().verdict() != Verdict.CHECK_FAILED) {
      throw new IllegalStateException(
          "The program for "
              + code
              + " failed unexpectedly at "
              + isolation.getSqlName()
              + ":\n"
              + witness.get());
    }
    if (exampleSchedule == null) {
      return new AnomalyResult(
          isolation,
          this,
          witness.isPresent(),
          exploration.summary(),
          witness.map(Outcome::message).orElse("No schedule loses an update."),
          new Timeline(List.of("Alice", "Bob"), List.of()));
    }
    // The textbook's schedule is the clearest example, unless this engine prevents it.
    Outcome played = playExampleSchedule(scenario, exampleSchedule);
    Outcome example = played.verdict() == Verdict.CHECK_FAILED ? played : witness.orElse(played);
    return new AnomalyResult(
        isolation,
        this,
        witness.isPresent(),
        exploration.summary(),
        witness.isPresent() ? example.message() : explainPrevention(example.timeline()),
        example.timeline());
  }

  /** Describes how the database prevented this anomaly in {@code timeline}. */
  private String explainPrevention(Timeline timeline) {
    Optional<String> rolledBack =
        findActor(timeline, event -> event.outcome().startsWith("rolled back:"));
    if (rolledBack.isPresent()) {
      return "The database detected the conflict and rolled back %s's transaction."
          .formatted(rolledBack.get());
    }
    Optional<String> blocked = findActor(timeline, event -> event.kind() == Timeline.Kind.WAIT);
    if (blocked.isPresent()) {
      return "A lock made %s wait until the other transaction had ended.".formatted(blocked.get());
    }
    return this == PMP || this == G_SINGLE
        ? "Both of Alice's queries read the same snapshot, which does not include Bob's commit."
        : "A query reads only committed data, so it does not see the other user's pending write.";
  }

  private static Optional<String> findActor(
      Timeline timeline, Predicate<Timeline.Event> condition) {
    return timeline.events().stream()
        .filter(condition)
        .findFirst()
        .map(event -> timeline.actors().get(event.actor()));
  }

  private static Outcome playExampleSchedule(Scenario scenario, String exampleSchedule) {
    try (Run run = scenario.start()) {
      for (int actor : Schedule.parseActorIndexes(exampleSchedule)) {
        if (run.positions().get(actor).status() == Run.Status.READY) {
          run.step(actor);
        }
      }
      return run.finish();
    }
  }
}
