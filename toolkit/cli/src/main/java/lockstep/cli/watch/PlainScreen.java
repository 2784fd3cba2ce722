package lockstep.cli.watch;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.function.Consumer;
import lockstep.cli.format.StyledText;

/**
 * Watch mode output without a terminal, for an IDE console or a pipe. Each frame is appended to the
 * output and ends with the key help.
 */
final class PlainScreen implements WatchScreen {
  private final InputStream in;
  private final PrintWriter out;

  PlainScreen(InputStream in, PrintWriter out) {
    this.in = in;
    this.out = out;
  }

  @Override
  public void showFrame(ScreenFrame frame) {
    if (!frame.isBusy()) {
      new StyledText()
          .addLine()
          .append(frame.toText())
          .addLine()
          .addLine(frame.keyHelp())
          .print(out, false);
    }
  }

  @Override
  public void readKeys(Consumer<KeyCommand> keyListener) throws IOException {
    for (int character = in.read(); character >= 0; character = in.read()) {
      KeyCommand.fromCharacter(character).ifPresent(keyListener);
    }
  }

  @Override
  public void close() {
    out.flush();
  }
}
