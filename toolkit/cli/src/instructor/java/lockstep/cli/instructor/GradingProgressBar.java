package lockstep.cli.instructor;

import java.io.PrintWriter;
import java.time.Duration;
import lockstep.cli.format.StyledText;
import lockstep.grader.GradingProgressListener;

/** A progress bar. Without a terminal, it prints one line per 10% of progress instead. */
final class GradingProgressBar implements GradingProgressListener, AutoCloseable {
  private static final int WIDTH = 24;

  private final PrintWriter out;
  private final boolean terminal;
  private final long startNanos = System.nanoTime();
  private int drawnLength;
  private int lastLoggedTenth = -1;

  GradingProgressBar(PrintWriter out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  @Override
  public void onProgress(int completedCount, int pendingRetryCount, int totalCount) {
    int filledWidth = completedCount * WIDTH / totalCount;
    String line =
        "[%s%s] %d of %d%s"
            .formatted(
                "#".repeat(filledWidth),
                "-".repeat(WIDTH - filledWidth),
                completedCount,
                totalCount,
                formatEstimate(completedCount, pendingRetryCount, totalCount));
    if (terminal) {
      drawLine(line);
    } else if (completedCount * 10 / totalCount > lastLoggedTenth) {
      lastLoggedTenth = completedCount * 10 / totalCount;
      out.println(line);
    }
    out.flush();
  }

  @Override
  public void close() {
    if (drawnLength > 0) {
      drawLine("");
      out.flush();
    }
  }

  private String formatEstimate(int completedCount, int pendingRetryCount, int totalCount) {
    int remainingCount = totalCount - completedCount - pendingRetryCount;
    if (remainingCount == 0) {
      return pendingRetryCount == 0
          ? ""
          : ", retrying " + StyledText.formatCount(pendingRetryCount, "timeout") + " serially";
    }
    if (completedCount < 4) {
      return "";
    }
    long seconds =
        Duration.ofNanos(
                    (System.nanoTime() - startNanos)
                        / (completedCount + pendingRetryCount)
                        * remainingCount)
                .toSeconds()
            + 1;
    return ", about "
        + (seconds < 90 ? seconds + " s" : Math.round(seconds / 60.0) + " min")
        + " left";
  }

  private void drawLine(String line) {
    out.print(line + " ".repeat(Math.max(0, drawnLength - line.length())) + "\r");
    drawnLength = line.length();
  }
}
