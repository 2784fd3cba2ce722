package lockstep.race.internal.scheduler;

import java.util.concurrent.CancellationException;
import lockstep.race.Verdict;

/** Ends a schedule that cannot continue. */
final class ScheduleAbortedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Verdict verdict;

  ScheduleAbortedException(Verdict verdict, String message) {
    super(message, null, false, false);
    this.verdict = verdict;
  }

  /** Returns the exception that ends the whole search when its own thread is interrupted. */
  static CancellationException createCancellation() {
    Thread.currentThread().interrupt();
    return new CancellationException("The thread that runs the race was interrupted.");
  }
}
