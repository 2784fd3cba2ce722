package lockstep.runner.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Retains the first bytes of a check's output, and runs a callback when the limit is exceeded. */
final class BoundedOutputStream extends OutputStream {
  static final int MAX_OUTPUT_MEGABYTES = 16;

  private static final int MAX_RETAINED_BYTES = 4000;

  private final ByteArrayOutputStream retained = new ByteArrayOutputStream();
  private final Runnable onLimitExceeded;
  private long totalBytes;

  BoundedOutputStream(Runnable onLimitExceeded) {
    this.onLimitExceeded = onLimitExceeded;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    retained.write(bytes, offset, Math.min(length, MAX_RETAINED_BYTES - retained.size()));
    totalBytes += length;
    if (totalBytes > (long) MAX_OUTPUT_MEGABYTES << 20) {
      onLimitExceeded.run();
    }
  }

  synchronized String getText() {
    String text = retained.toString(UTF_8);
    return totalBytes > MAX_RETAINED_BYTES ? text + "\n[output truncated]" : text;
  }
}
