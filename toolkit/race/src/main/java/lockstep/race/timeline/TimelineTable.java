package lockstep.race.timeline;

import java.util.ArrayList;
import java.util.List;
import lockstep.race.timeline.Timeline.Event;

/** Formats a timeline as a plain-text table. */
final class TimelineTable {
  private static final int MARGIN = 5;
  private static final int TABLE_WIDTH = 74;
  private static final int MIN_COLUMN_WIDTH = 32;
  private static final int GAP = 1;
  private static final int EVENTS_AT_EACH_END = 16;

  private final int columnWidth;
  private final List<String> lines = new ArrayList<>();

  private TimelineTable(int actors) {
    columnWidth = Math.max(MIN_COLUMN_WIDTH, TABLE_WIDTH / Math.max(actors, 1));
  }

  static String of(Timeline timeline) {
    TimelineTable table = new TimelineTable(timeline.actors().size());
    table.addHeading(timeline.actors());
    List<Event> events = timeline.events();
    int omittedCount = events.size() - 2 * EVENTS_AT_EACH_END;
    if (omittedCount > EVENTS_AT_EACH_END / 2) {
      events.subList(0, EVENTS_AT_EACH_END).forEach(table::addEvent);
      table.lines.add("     ... " + omittedCount + " more ...");
      events.subList(EVENTS_AT_EACH_END + omittedCount, events.size()).forEach(table::addEvent);
    } else {
      events.forEach(table::addEvent);
    }
    return String.join("\n", table.lines);
  }

  private void addHeading(List<String> actors) {
    StringBuilder heading = new StringBuilder(" ".repeat(MARGIN));
    for (String actor : actors) {
      heading.append(actor).append(" ".repeat(Math.max(GAP, columnWidth - actor.length())));
    }
    lines.add(heading.toString().stripTrailing());
  }

  private void addEvent(Event event) {
    String number = event.number() == 0 ? "" : Integer.toString(event.number());
    for (String line : formatCell(event)) {
      String margin = " ".repeat(Math.max(0, MARGIN - 2 - number.length())) + number + "  ";
      lines.add(margin + " ".repeat(event.actor() * columnWidth) + line);
      number = "";
    }
  }

  private List<String> formatCell(Event event) {
    int width = columnWidth - GAP;
    List<String> cell =
        event.kind() == Timeline.Kind.NOTE
            ? LineWrapper.wrapWords("(" + event.text() + ")", width)
            : LineWrapper.wrapSql(event.text(), width);
    if (!event.outcome().isEmpty()) {
      String outcome = "  -> " + event.outcome();
      if (cell.size() == 1 && cell.getLast().length() + outcome.length() <= width) {
        cell.add(cell.removeLast() + outcome);
      } else {
        cell.addAll(LineWrapper.wrapWords(outcome, width));
      }
    }
    String source = event.source();
    if (!source.isEmpty()) {
      String start =
          cell.getLast().length() + 2 + source.length() <= width ? cell.removeLast() : "";
      cell.add(start + " ".repeat(Math.max(2, width - start.length() - source.length())) + source);
    }
    return cell;
  }
}
