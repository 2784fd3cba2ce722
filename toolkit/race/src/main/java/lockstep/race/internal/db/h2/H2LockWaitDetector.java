package lockstep.race.internal.db.h2;

import java.util.Optional;
import lockstep.race.internal.db.LockWait;
import lockstep.race.internal.db.LockWaitDetector;
import org.h2.engine.SessionLocal;

/** Detects H2's three ways to wait: sleeping, spinning on a row, and restarting a statement. */
final class H2LockWaitDetector implements LockWaitDetector {
  private static final int SAMPLES_PER_POLL = 500;
  private static final int NO_BLOCKER = 0;

  private final SessionLocal session;
  private final H2GateRegistry gates;
  private volatile H2StatementGate gate = new H2StatementGate();
  private volatile Thread statementThread = Thread.currentThread();

  H2LockWaitDetector(SessionLocal session, H2GateRegistry gates) {
    this.session = session;
    this.gates = gates;
  }

  @Override
  public long getSessionId() {
    return session.getId();
  }

  @Override
  public Observation startObservation() {
    return new BlockerSampler();
  }

  @Override
  public void beforeStatement() {
    session.setLockTimeout(Integer.MAX_VALUE);
    statementThread = Thread.currentThread();
    gate = gates.createGate();
  }

  @Override
  public boolean suspendOnWakeUp() {
    gates.interceptRowLookups();
    gate.arm();
    return true;
  }

  @Override
  public void resume() {
    gate.resume();
  }

  @Override
  public boolean canTimeOut() {
    return statementThread.getState() == Thread.State.TIMED_WAITING;
  }

  @Override
  public void timeOut() {
    session.setLockTimeout(0);
    if (gate.getSuspension().isEmpty()) {
      // H2 handles an interrupt during a lock wait as a lock timeout.
      statementThread.interrupt();
    }
    gate.open();
  }

  @Override
  public void cancel(Thread unused) {
    session.cancel();
    timeOut();
  }

  // H2 reads the session's transaction twice without a lock, and it may end in between.
  private int getBlockerId() {
    try {
      return session.getBlockingSessionId();
    } catch (NullPointerException transactionEnded) {
      return NO_BLOCKER;
    }
  }

  private final class BlockerSampler implements Observation {
    private int lastBlockerId = getBlockerId();
    private int conflictCount;

    @Override
    public Optional<LockWait> poll() {
      Optional<LockWait> suspension = gate.getSuspension();
      if (suspension.isPresent()) {
        return suspension;
      }
      // The blocker's id alone is stale just after a commit; the thread's state is not.
      int blockerId = getBlockerId();
      if (blockerId != NO_BLOCKER
          && statementThread.getState() == Thread.State.TIMED_WAITING
          && blockerId == getBlockerId()) {
        return Optional.of(new LockWait.BlockedBy(blockerId));
      }
      return blockerId == NO_BLOCKER && lastBlockerId == NO_BLOCKER && conflictCount == 0
          ? Optional.empty()
          : detectSpinWait();
    }

    /**
     * Behind a transaction that has rolled back to a savepoint, H2 never sleeps: it sets and clears
     * the blocker in a loop. The first conflict may come from a read of the row before this
     * observation started. The second comes from a later read, so the row is still locked.
     */
    private Optional<LockWait> detectSpinWait() {
      for (int i = 0; i < SAMPLES_PER_POLL; i++) {
        int blockerId = getBlockerId();
        if (blockerId != NO_BLOCKER && lastBlockerId == NO_BLOCKER && ++conflictCount >= 2) {
          return Optional.of(new LockWait.BlockedBy(blockerId));
        }
        lastBlockerId = blockerId;
      }
      return Optional.empty();
    }
  }
}
