package lockstep.race.timeline;

import java.util.StringJoiner;
import java.util.stream.Collectors;
import lockstep.race.timeline.Timeline.Event;

/** Formats a timeline as a sequence diagram, with the database after the first actor. */
final class MermaidDiagram {
  private static final int WIDTH = 44;

  private MermaidDiagram() {}

  static String of(Timeline timeline) {
    StringJoiner lines = new StringJoiner("\n    ", "", "\n").add("sequenceDiagram");
    for (int actor = 0; actor < timeline.actors().size(); actor++) {
      lines.add("participant a" + actor + " as " + escapeText(timeline.actors().get(actor)));
      if (actor == 0) {
        lines.add("participant db as database");
      }
    }
    for (Event event : timeline.events()) {
      String actor = "a" + event.actor();
      switch (event.kind()) {
        case STEP, WAIT, FAULT -> lines.add(actor + "->>db: " + formatLabel(event.text()));
        case NOTE -> lines.add("Note over " + actor + ": " + formatLabel(event.text()));
        case WAKE -> {}
      }
      if (event.kind() == Timeline.Kind.WAIT) {
        lines.add("Note over " + actor + ": " + formatLabel(event.outcome()));
      } else if (!event.outcome().isEmpty()) {
        lines.add("db-->>" + actor + ": " + formatLabel(event.outcome()));
      }
    }
    return lines.toString();
  }

  private static String formatLabel(String text) {
    return LineWrapper.wrapSql(text, WIDTH).stream()
        .map(line -> escapeText(line.strip()))
        .collect(Collectors.joining("<br/>"));
  }

  private static String escapeText(String text) {
    return text.codePoints()
        .mapToObj(c -> "#;<>&%:`\n".indexOf(c) < 0 ? Character.toString(c) : "#" + c + ";")
        .collect(Collectors.joining());
  }
}
