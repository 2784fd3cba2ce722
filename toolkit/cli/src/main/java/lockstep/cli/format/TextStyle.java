package lockstep.cli.format;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.CYAN;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.GREEN;
import static org.jline.utils.AttributedStyle.RED;
import static org.jline.utils.AttributedStyle.YELLOW;

import java.util.regex.Pattern;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** The styles of terminal output. Color never conveys information that the text does not. */
public enum TextStyle {
  PLAIN,
  BOLD_TEXT,
  FAINT,
  SUCCESS,
  FAILURE,
  WARNING,
  HIGHLIGHT;

  /** Replaced in all output, so that text printed by student code cannot control the terminal. */
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

  /** Returns {@code text}, which must be a single line, in this style. */
  public AttributedString apply(String text) {
    return new AttributedString(
        CONTROL_CHARACTER.matcher(text.replace("\t", "    ")).replaceAll("?"), toAttributedStyle());
  }

  private AttributedStyle toAttributedStyle() {
    return switch (this) {
      case PLAIN -> DEFAULT;
      case BOLD_TEXT -> BOLD;
      case FAINT -> DEFAULT.faint();
      case SUCCESS -> DEFAULT.foreground(GREEN);
      case FAILURE -> DEFAULT.foreground(RED);
      case WARNING -> DEFAULT.foreground(YELLOW);
      case HIGHLIGHT -> DEFAULT.foreground(CYAN);
    };
  }
}
