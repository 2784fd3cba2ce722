package course.pessimistic.locks;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Thrown when a lock is denied because another process holds a conflicting lock. */
public final class LockedException extends Exception {
  private static final long serialVersionUID = 1L;

  private final long holder;
  private final transient @Nullable Lock conflictingLock;

  public LockedException(long holder) {
    this(holder, null);
  }

  LockedException(long holder, @Nullable Lock conflictingLock) {
    super("locked by process " + holder);
    this.holder = holder;
    this.conflictingLock = conflictingLock;
  }

  /** Returns the holder's lock, if a {@link ConflictReportingLockManager} found it. */
  public Optional<Lock> getConflictingLock() {
    return Optional.ofNullable(conflictingLock);
  }

  /** Returns the id of a process that held a conflicting lock. */
  public long holder() {
    return holder;
  }
}
