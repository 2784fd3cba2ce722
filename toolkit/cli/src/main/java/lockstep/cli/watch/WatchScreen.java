package lockstep.cli.watch;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;

/** The output and keyboard input of watch mode. */
interface WatchScreen extends Closeable {
  void showFrame(ScreenFrame frame);

  /** Passes each key command to {@code keyListener}. Blocks until the input ends. */
  void readKeys(Consumer<KeyCommand> keyListener) throws IOException;
}
