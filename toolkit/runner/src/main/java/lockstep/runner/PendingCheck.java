package lockstep.runner;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import lockstep.checks.DeclaredCheck;

/** A check that the first worker to claim it runs, and its future result. */
final class PendingCheck {
  private final DeclaredCheck check;
  private final boolean hidden;
  private final AtomicBoolean claimed = new AtomicBoolean();
  private final CompletableFuture<CheckResult> result = new CompletableFuture<>();

  PendingCheck(DeclaredCheck check, boolean hidden) {
    this.check = check;
    this.hidden = hidden;
  }

  DeclaredCheck getCheck() {
    return check;
  }

  boolean isHidden() {
    return hidden;
  }

  /** Returns true to the first caller only. */
  boolean claim() {
    return claimed.compareAndSet(false, true);
  }

  void complete(CheckResult checkResult) {
    result.complete(checkResult);
  }

  void fail(Throwable cause) {
    result.completeExceptionally(cause);
  }

  /** Waits for the result, and rethrows an unchecked exception of the thread that ran the check. */
  CheckResult awaitResult() throws InterruptedException {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
