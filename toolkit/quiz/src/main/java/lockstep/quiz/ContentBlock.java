package lockstep.quiz;

import java.util.List;
import lockstep.race.timeline.Timeline;

/** A part of a question. Its strings are plain text, which each output format escapes. */
public sealed interface ContentBlock {
  /** Prose. */
  record Paragraph(String text) implements ContentBlock {}

  /** Preformatted lines. */
  record Listing(List<String> lines) implements ContentBlock {}

  /** The rows of a database table. */
  record RowTable(String caption, List<String> columns, List<List<String>> rows)
      implements ContentBlock {}

  /** A timeline, with one column for each actor. */
  record StepTable(Timeline timeline) implements ContentBlock {}
}
