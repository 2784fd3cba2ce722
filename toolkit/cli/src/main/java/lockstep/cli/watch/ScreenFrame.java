package lockstep.cli.watch;

import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/**
 * The content of the screen in watch mode.
 *
 * @param titleSuffix right-aligned text in the title row
 * @param focusLine the index of the body line to scroll to
 * @param status right-aligned text in the last row while checks run; otherwise null
 */
record ScreenFrame(
    AttributedString title,
    AttributedString titleSuffix,
    StyledText body,
    int focusLine,
    AttributedString keyHelp,
    @Nullable String status) {

  ScreenFrame(
      AttributedString title,
      AttributedString titleSuffix,
      StyledText body,
      int focusLine,
      AttributedString keyHelp) {
    this(title, titleSuffix, body, focusLine, keyHelp, null);
  }

  /** Returns whether checks are running, in which case the body shows the previous result. */
  boolean isBusy() {
    return status != null;
  }

  /** Shows the elapsed time from 2 seconds onward, so that watch mode does not appear to hang. */
  ScreenFrame withBusyStatus(long elapsedSeconds) {
    String time = elapsedSeconds < 2 ? "" : " " + elapsedSeconds + " s";
    return new ScreenFrame(title, titleSuffix, body, focusLine, keyHelp, "checking..." + time);
  }

  ScreenFrame withFocusOnEnd() {
    return new ScreenFrame(title, titleSuffix, body, body.getLines().size(), keyHelp, status);
  }

  ScreenFrame withFocusOnFailure() {
    return new ScreenFrame(
        title,
        titleSuffix,
        body,
        Math.max(body.indexOfLine("  FAILED"), body.indexOfLine("  INCOMPLETE")),
        keyHelp,
        status);
  }

  /** Returns the title and the body, without the key help. */
  StyledText toText() {
    return new StyledText()
        .addLine(title, TextStyle.PLAIN.apply(titleSuffix.isEmpty() ? "" : "    "), titleSuffix)
        .append(body);
  }
}
