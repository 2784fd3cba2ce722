package lockstep.cli.format;

import java.io.File;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;

/** A mutable list of styled lines, for printing or for display in watch mode. */
public final class StyledText {
  /** The launcher command, with the path separator of this operating system. */
  public static final String LAUNCHER = "." + File.separator + "lockstep";

  private final List<AttributedString> lines = new ArrayList<>();

  /** Adds the concatenation of {@code parts} as one line, or a blank line if there are none. */
  public StyledText addLine(AttributedString... parts) {
    lines.add(AttributedString.join(AttributedString.EMPTY, parts));
    return this;
  }

  public StyledText addLine(String text) {
    return addLine(TextStyle.PLAIN.apply(text));
  }

  /** Adds each line of {@code text}, indented by {@code indent} spaces. */
  public StyledText addBlock(int indent, TextStyle style, String text) {
    text.stripTrailing()
        .lines()
        .forEach(line -> addLine(style.apply((" ".repeat(indent) + line).stripTrailing())));
    return this;
  }

  public StyledText append(StyledText other) {
    lines.addAll(other.lines);
    return this;
  }

  public List<AttributedString> getLines() {
    return List.copyOf(lines);
  }

  /** Returns the index of the first line that starts with {@code prefix}, or -1. */
  public int indexOfLine(String prefix) {
    return lines.stream().map(line -> line.toString().startsWith(prefix)).toList().indexOf(true);
  }

  public void print(PrintWriter out, boolean color) {
    lines.forEach(line -> out.println(color ? line.toAnsi() : line.toString()));
    out.flush();
  }

  /** Returns the number with the noun in singular or plural, such as "1 file" or "2 files". */
  public static String formatCount(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
