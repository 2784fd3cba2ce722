package lockstep.cli.watch;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import lockstep.cli.format.TextStyle;
import org.jline.utils.AttributedString;

/**
 * Lays out a frame for the terminal size. The body scrolls between the fixed title and key help.
 */
final class FrameViewport {
  /** Matches a table row by its run of spaces. Wrapping it would break the column alignment. */
  private static final Pattern TABLE_ROW = Pattern.compile("\\S {3,}\\S|^ {20,}");

  private static final int MARGIN_ROWS = 3;

  private int topRow;
  private int leftColumn;
  private int focusLine;

  /**
   * Resets scrolling, so that the body line at index {@code line} is as near the top as possible.
   */
  void setFocusLine(int line) {
    topRow = 0;
    leftColumn = 0;
    focusLine = line;
  }

  void scroll(int rowDelta, int columnDelta) {
    topRow += rowDelta;
    leftColumn += columnDelta;
  }

  /** Returns the visible rows, each at most {@code width} columns wide. */
  List<AttributedString> renderRows(ScreenFrame frame, int width, int height) {
    List<AttributedString> lines = frame.body().getLines();
    List<AttributedString> body = wrapLines(lines, width);
    int bodyHeight = Math.max(1, height - MARGIN_ROWS);
    if (focusLine > 0) {
      topRow = wrapLines(lines.subList(0, Math.min(focusLine, lines.size())), width).size();
      focusLine = 0;
    }
    int maxRowWidth = body.stream().mapToInt(AttributedString::columnLength).max().orElse(0);
    topRow = Math.clamp(topRow, 0, Math.max(0, body.size() - bodyHeight));
    leftColumn = Math.clamp(leftColumn, 0, Math.max(0, maxRowWidth - width));

    List<AttributedString> rows = new ArrayList<>();
    rows.add(justifyRow(frame.title(), frame.titleSuffix(), width));
    for (AttributedString row : body.subList(topRow, Math.min(body.size(), topRow + bodyHeight))) {
      AttributedString visible = row.columnSubSequence(leftColumn, leftColumn + width);
      rows.add(frame.isBusy() ? TextStyle.FAINT.apply(visible.toString()) : visible);
    }
    rows.add(
        TextStyle.WARNING
            .apply(
                formatScrollHint(
                    topRow > 0,
                    body.size() > topRow + bodyHeight,
                    leftColumn > 0,
                    maxRowWidth > leftColumn + width))
            .columnSubSequence(0, width));
    // Some terminals scroll when the bottom-right cell is written.
    rows.add(
        justifyRow(
            frame.keyHelp(),
            TextStyle.WARNING.apply(Objects.requireNonNullElse(frame.status(), "")),
            width - 1));
    return rows;
  }

  private static String formatScrollHint(
      boolean above, boolean below, boolean before, boolean after) {
    List<String> directions = new ArrayList<>();
    if (above) {
      directions.add("above");
    }
    if (below) {
      directions.add("below");
    }
    if (before) {
      directions.add("to the left");
    }
    if (after) {
      directions.add("to the right");
    }
    return directions.isEmpty()
        ? ""
        : "  more " + String.join(", ", directions) + ": use the arrow keys";
  }

  private static AttributedString justifyRow(
      AttributedString start, AttributedString end, int width) {
    int availableWidth = Math.max(0, width - end.columnLength());
    AttributedString truncated = start.columnSubSequence(0, Math.max(0, availableWidth - 1));
    AttributedString padding =
        TextStyle.PLAIN.apply(" ".repeat(availableWidth - truncated.columnLength()));
    return AttributedString.join(padding, truncated, end).columnSubSequence(0, width);
  }

  private static List<AttributedString> wrapLines(List<AttributedString> lines, int width) {
    List<AttributedString> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      AttributedString line = lines.get(i);
      String text = line.toString();
      boolean hasCaretBelow =
          i + 1 < lines.size() && lines.get(i + 1).toString().strip().equals("^");
      if (line.columnLength() <= width || hasCaretBelow || TABLE_ROW.matcher(text).find()) {
        rows.add(line);
      } else {
        wrapAtWords(
            line, Math.min(text.length() - text.stripLeading().length(), width / 2), width, rows);
      }
    }
    return rows;
  }

  private static void wrapAtWords(
      AttributedString line, int indent, int width, List<AttributedString> rows) {
    AttributedString margin = TextStyle.PLAIN.apply(" ".repeat(indent));
    int start = indent;
    while (start < line.length()) {
      AttributedString remainder =
          line.subSequence(start, Math.min(line.length(), start + width + 1));
      int end = Math.max(1, remainder.columnSubSequence(0, width - indent).length());
      int space = remainder.toString().lastIndexOf(' ', end);
      boolean atWordBoundary = end < remainder.length() && space > 0;
      rows.add(
          AttributedString.join(
              AttributedString.EMPTY,
              margin,
              remainder.subSequence(0, atWordBoundary ? space : end)));
      start += atWordBoundary ? space + 1 : end;
    }
  }
}
