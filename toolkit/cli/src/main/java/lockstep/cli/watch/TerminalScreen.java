package lockstep.cli.watch;

import java.io.IOException;
import java.util.function.Consumer;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/** Draws watch mode on the terminal's alternate screen, which preserves the scrollback. */
final class TerminalScreen implements WatchScreen {
  private static final int CTRL_C = 3;
  private static final int CTRL_D = 4;
  private static final int ESCAPE = 27;
  private static final int ESCAPE_TIMEOUT_MILLIS = 50;
  private static final int READ_TIMEOUT_MILLIS = 500;
  private static final int HORIZONTAL_SCROLL_COLUMNS = 20;

  private final Terminal terminal;
  private final boolean color;
  private final Attributes originalAttributes;
  private final FrameViewport viewport = new FrameViewport();
  private @Nullable ScreenFrame frame;
  private boolean closed;

  TerminalScreen(boolean color) throws IOException {
    this.color = color;
    terminal =
        TerminalBuilder.builder().system(true).dumb(true).ffm(false).graphemeCluster(false).build();
    originalAttributes = terminal.enterRawMode();
    // Read Ctrl-C as a key for a clean shutdown. SIGINT would also be sent to the workers.
    Attributes raw = terminal.getAttributes();
    raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
    terminal.setAttributes(raw);
    terminal.handle(Terminal.Signal.WINCH, signal -> drawFrame());

    Runtime.getRuntime().addShutdownHook(new Thread(this::restoreTerminal));
    terminal.puts(Capability.enter_ca_mode);
    terminal.puts(Capability.cursor_invisible);
  }

  @Override
  public synchronized void showFrame(ScreenFrame next) {
    frame = next;
    if (!next.isBusy()) {
      viewport.setFocusLine(next.focusLine());
    }
    drawFrame();
  }

  @Override
  public void readKeys(Consumer<KeyCommand> keyListener) throws IOException {
    terminal.handle(Terminal.Signal.INT, signal -> keyListener.accept(KeyCommand.QUIT));
    try {
      // A read without a timeout would hold a lock that Terminal.close() needs.
      for (int character = terminal.reader().read(READ_TIMEOUT_MILLIS);
          character != NonBlockingReader.EOF && character != CTRL_C && character != CTRL_D;
          character = terminal.reader().read(READ_TIMEOUT_MILLIS)) {
        if (character == ESCAPE) {
          scrollViewport(readEscapeSequence());
        } else {
          KeyCommand.fromCharacter(character).ifPresent(keyListener);
        }
      }
    } finally {
      keyListener.accept(KeyCommand.QUIT);
    }
  }

  /** Reads the rest of an escape sequence after its introducer, such as "A" for the up arrow. */
  private String readEscapeSequence() throws IOException {
    StringBuilder sequence = new StringBuilder();
    int next = terminal.reader().read(ESCAPE_TIMEOUT_MILLIS);
    if (next == '[' || next == 'O') {
      do {
        next = terminal.reader().read(ESCAPE_TIMEOUT_MILLIS);
        sequence.append((char) next);
      } while (next >= ' ' && next < '@');
    }
    return sequence.toString();
  }

  private synchronized void scrollViewport(String sequence) {
    int pageRows = Math.max(1, getSize().getRows() - 4);
    switch (sequence) {
      case "A" -> viewport.scroll(-1, 0);
      case "B" -> viewport.scroll(1, 0);
      case "C" -> viewport.scroll(0, HORIZONTAL_SCROLL_COLUMNS);
      case "D" -> viewport.scroll(0, -HORIZONTAL_SCROLL_COLUMNS);
      case "5~" -> viewport.scroll(-pageRows, 0);
      case "6~" -> viewport.scroll(pageRows, 0);
      default -> {}
    }
    drawFrame();
  }

  private synchronized void drawFrame() {
    if (closed || frame == null) {
      return;
    }
    Size size = getSize();
    int rowIndex = 0;
    for (AttributedString row : viewport.renderRows(frame, size.getColumns(), size.getRows())) {
      terminal.puts(Capability.cursor_address, rowIndex++, 0);
      terminal.writer().print(color ? row.toAnsi() : row.toString());
      // After a full-width row, the cursor is on its last character, which clr_eol would erase.
      if (row.columnLength() < size.getColumns()) {
        terminal.puts(Capability.clr_eol);
      }
    }
    terminal.puts(Capability.clr_eos);
    terminal.flush();
  }

  /** Returns a default size if the terminal reports none, as a pseudo-terminal may. */
  private Size getSize() {
    Size size = terminal.getSize();
    return size.getColumns() > 1 && size.getRows() > 0 ? size : Size.of(100, 50);
  }

  private synchronized void restoreTerminal() {
    if (!closed) {
      closed = true;
      terminal.puts(Capability.cursor_normal);
      terminal.puts(Capability.exit_ca_mode);
      terminal.flush();
      terminal.setAttributes(originalAttributes);
    }
  }

  @Override
  public void close() throws IOException {
    restoreTerminal();
    terminal.close();
  }
}
