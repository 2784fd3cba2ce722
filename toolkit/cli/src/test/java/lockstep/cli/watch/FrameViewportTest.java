package lockstep.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import org.junit.jupiter.api.Test;

class FrameViewportTest {
  private final FrameViewport viewport = new FrameViewport();

  @Test
  void wrapsTextAtWordBoundariesAndKeepsIndent() {
    ScreenFrame frame = createFrame("  Both saves were accepted, so user A's last name is gone.");

    assertThat(renderRows(frame, 30, 10))
        .containsSequence("  Both saves were accepted, so", "  user A's last name is gone.");
  }

  @Test
  void scrollsWideTimelineHorizontallyWithoutWrapping() {
    ScreenFrame frame = createFrame("  1   SELECT" + " ".repeat(50) + "Person.java:48");

    assertThat(renderRows(frame, 50, 10))
        .hasSize(4)
        .anyMatch(row -> row.contains("more to the right"));
    viewport.scroll(0, 1000);
    assertThat(renderRows(frame, 50, 10).get(1)).endsWith("Person.java:48");
  }

  @Test
  void scrollsBodyBetweenTitleAndKeyHelp() {
    ScreenFrame frame = createFrame("1\n2\n3\n4\n5");

    assertThat(renderRows(frame, 50, 5))
        .containsExactly("title", "1", "2", "  more below: use the arrow keys", "keys");
    viewport.setFocusLine(frame.withFocusOnEnd().focusLine());
    assertThat(renderRows(frame, 50, 5))
        .containsExactly("title", "4", "5", "  more above: use the arrow keys", "keys");
  }

  @Test
  void noRowExceedsTerminalWidth() {
    ScreenFrame frame =
        createFrame("  a/long/path/with/no/space 漢字漢字漢字 and words\n\n  1    2    3");
    for (int width = 1; width < 40; width++) {
      int maxWidth = width;
      assertThat(viewport.renderRows(frame.withBusyStatus(12), width, 24))
          .allMatch(row -> row.columnLength() <= maxWidth);
    }
  }

  private List<String> renderRows(ScreenFrame frame, int width, int height) {
    return viewport.renderRows(frame, width, height).stream()
        .map(row -> row.toString().stripTrailing())
        .toList();
  }

  private static ScreenFrame createFrame(String body) {
    StyledText text = new StyledText().addBlock(0, TextStyle.PLAIN, body);
    return new ScreenFrame(
        TextStyle.PLAIN.apply("title"),
        TextStyle.PLAIN.apply(""),
        text,
        0,
        TextStyle.PLAIN.apply("keys"));
  }
}
