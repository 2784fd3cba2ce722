package lockstep.race.internal.db.h2;

import java.util.Optional;
import java.util.concurrent.Semaphore;
import lockstep.race.internal.db.LockWait;
import org.jspecify.annotations.Nullable;

/** Suspends the thread of one statement inside H2 until the scheduler lets it continue. */
final class H2StatementGate {
  // H2 also restarts a statement once for reasons other than a lock.
  private static final int RESTARTS_BEFORE_SUSPENDING = 2;

  private final Semaphore permit = new Semaphore(0);
  private int attemptCount;
  private boolean isArmed;
  private boolean isOpen;
  private volatile @Nullable LockWait suspension;

  /** Returns why the thread is suspended, if it is. */
  Optional<LockWait> getSuspension() {
    return Optional.ofNullable(suspension);
  }

  synchronized void arm() {
    isArmed = true;
  }

  synchronized void resume() {
    isArmed = false;
    if (suspension != null) {
      suspension = null;
      permit.release();
    }
  }

  /** Resumes the thread and never suspends it again. */
  synchronized void open() {
    isOpen = true;
    resume();
  }

  void onAttemptStart() {
    boolean isRestartLoop = attemptCount > 0 && attemptCount % RESTARTS_BEFORE_SUSPENDING == 0;
    attemptCount++;
    if (isRestartLoop && trySuspend(new LockWait.Restarting())) {
      permit.acquireUninterruptibly();
    }
  }

  void onStatementEnd() {
    attemptCount = 0;
  }

  void onRowLookup() {
    if (trySuspend(new LockWait.Suspended())) {
      permit.acquireUninterruptibly();
    }
  }

  private synchronized boolean trySuspend(LockWait reason) {
    if (isOpen || (reason instanceof LockWait.Suspended && !isArmed)) {
      return false;
    }
    suspension = reason;
    return true;
  }
}
