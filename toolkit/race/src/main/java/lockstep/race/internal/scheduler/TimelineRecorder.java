package lockstep.race.internal.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.SourceLocator;
import lockstep.race.internal.memory.SharedStateTracker.AccessRecord;
import lockstep.race.internal.model.ActorState;
import lockstep.race.jdbc.JdbcCall;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.race.timeline.Timeline.Kind;

/** Builds the timeline of one execution. */
final class TimelineRecorder {
  private static final int MAX_ENTRIES_WITH_ACCESSES = 100_000;

  // A query's outcome is known only after its rows are read, and a conflict only after both sides.
  private record Entry(
      int actor,
      int number,
      Kind kind,
      String text,
      Supplier<String> outcome,
      Optional<String> source,
      BooleanSupplier isVisible) {
    Event toEvent(boolean isInConflict) {
      String result = isInConflict ? (outcome.get() + " [conflict]").strip() : outcome.get();
      return new Event(actor, number, kind, text, result, source.orElse(""));
    }
  }

  private final boolean showsJavaAccesses;
  private final List<Entry> entries = new ArrayList<>();
  private Set<Integer> conflictingStatements = Set.of();
  private int statementCount;

  TimelineRecorder(boolean showsJavaAccesses) {
    this.showsJavaAccesses = showsJavaAccesses;
  }

  synchronized int getStatementCount() {
    return statementCount;
  }

  /** Returns the statement's number. */
  synchronized int recordStatement(
      int actor, String text, Supplier<String> outcome, Optional<String> source) {
    addEntry(actor, ++statementCount, Kind.STEP, text, outcome, source);
    return statementCount;
  }

  /** Changes the actor's latest statement into one that waits. */
  synchronized void recordStatementWait(int actor, String reason) {
    for (int index = entries.size() - 1; index >= 0; index--) {
      Entry entry = entries.get(index);
      if (entry.actor == actor && entry.number > 0) {
        entries.set(
            index,
            new Entry(
                actor,
                entry.number,
                Kind.WAIT,
                entry.text,
                () -> reason,
                entry.source,
                entry.isVisible));
        return;
      }
    }
  }

  synchronized void recordWakeUp(int actor, int statementNumber, Supplier<String> outcome) {
    addEntry(
        actor,
        0,
        Kind.WAKE,
        "statement " + statementNumber + " resumes",
        outcome,
        Optional.empty());
  }

  synchronized void recordJavaWait(int actor, String text, String reason, Optional<String> source) {
    addEntry(actor, 0, Kind.WAIT, text, () -> reason, source);
  }

  synchronized void recordFault(int actor, JdbcCall call, Optional<String> source) {
    addEntry(
        actor,
        call.isStep() ? ++statementCount : 0,
        Kind.FAULT,
        call.text(),
        () -> "injected failure",
        source);
  }

  /** Labels the statements that form an anomaly. */
  synchronized void recordConflict(Set<Integer> statementNumbers) {
    conflictingStatements = statementNumbers;
  }

  synchronized void recordNote(int actor, String text) {
    addEntry(actor, 0, Kind.NOTE, text, () -> "", Optional.empty());
  }

  void recordResult(int actor, ActorState state, SourceLocator locator) {
    Optional<String> source =
        Optional.ofNullable(state.failure)
            .flatMap(
                failure -> ActorResultFormatter.findLocation(failure.getStackTrace(), locator));
    ActorResultFormatter.formatResult(state)
        .ifPresent(text -> addEntry(actor, 0, Kind.NOTE, text, () -> "", source));
  }

  /** The timeline shows the access only if it conflicts with one by another actor. */
  void recordAccess(int actor, AccessSite site, List<AccessRecord> records) {
    if (showsJavaAccesses && !records.isEmpty()) {
      synchronized (this) {
        if (entries.size() < MAX_ENTRIES_WITH_ACCESSES) {
          entries.add(
              new Entry(
                  actor,
                  0,
                  Kind.NOTE,
                  site.describe(),
                  () -> "",
                  Optional.of(site.source()),
                  () -> records.stream().anyMatch(AccessRecord::hasConflict)));
        }
      }
    }
  }

  synchronized Timeline toTimeline(List<String> actorNames) {
    return new Timeline(
        actorNames,
        entries.stream()
            .filter(entry -> entry.isVisible.getAsBoolean())
            .map(entry -> entry.toEvent(conflictingStatements.contains(entry.number)))
            .toList());
  }

  private synchronized void addEntry(
      int actor,
      int number,
      Kind kind,
      String text,
      Supplier<String> outcome,
      Optional<String> source) {
    entries.add(new Entry(actor, number, kind, text, outcome, source, () -> true));
  }
}
