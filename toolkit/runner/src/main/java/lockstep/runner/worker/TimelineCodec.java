package lockstep.runner.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.runner.process.WorkerMessage;

/** Transfers the events of a timeline in a {@link WorkerMessage}, with a bounded size. */
public final class TimelineCodec {
  private static final int MAX_EVENTS_AT_EACH_END = 250;
  private static final int MAX_TEXT_LENGTH = 1_000;
  private static final String ACTOR_GROUP = "timelineActor";
  private static final String EVENT_GROUP = "timelineEvent";
  private static final String SEPARATOR = "\0";

  private TimelineCodec() {}

  static WorkerMessage putTimeline(WorkerMessage message, Timeline timeline) {
    for (int i = 0; i < timeline.actors().size(); i++) {
      message.putText(ACTOR_GROUP + ':' + i, truncate(timeline.actors().get(i)));
    }
    List<Event> events = omitMiddleEvents(timeline.events(), MAX_EVENTS_AT_EACH_END);
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      message.putText(
          EVENT_GROUP + ':' + i,
          String.join(
              SEPARATOR,
              String.valueOf(event.actor()),
              String.valueOf(event.number()),
              event.kind().name(),
              truncate(event.text()),
              truncate(event.outcome()),
              truncate(event.source())));
    }
    return message;
  }

  /** Returns empty if {@code message} has no timeline. */
  public static Optional<Timeline> findTimeline(WorkerMessage message) {
    List<Event> events =
        message.getTexts(EVENT_GROUP).values().stream().map(TimelineCodec::parseEvent).toList();
    return events.isEmpty()
        ? Optional.empty()
        : Optional.of(new Timeline(List.copyOf(message.getTexts(ACTOR_GROUP).values()), events));
  }

  /** Replaces all but the first and the last {@code keptCount} events with one note. */
  public static List<Event> omitMiddleEvents(List<Event> events, int keptCount) {
    int omittedCount = events.size() - 2 * keptCount;
    if (omittedCount <= 1) {
      return events;
    }
    List<Event> keptEvents = new ArrayList<>(events.subList(0, keptCount));
    keptEvents.add(
        new Event(0, 0, Timeline.Kind.NOTE, omittedCount + " events are omitted", "", ""));
    keptEvents.addAll(events.subList(keptCount + omittedCount, events.size()));
    return keptEvents;
  }

  private static Event parseEvent(String text) {
    String[] fields = text.split(SEPARATOR, -1);
    return new Event(
        Integer.parseInt(fields[0]),
        Integer.parseInt(fields[1]),
        Timeline.Kind.valueOf(fields[2]),
        fields[3],
        fields[4],
        fields[5]);
  }

  private static String truncate(String text) {
    String field = text.replace(SEPARATOR, "\\0");
    return field.length() > MAX_TEXT_LENGTH
        ? field.substring(0, MAX_TEXT_LENGTH) + " [truncated]"
        : field;
  }
}
