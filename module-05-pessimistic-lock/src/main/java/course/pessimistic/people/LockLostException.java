package course.pessimistic.people;

/**
 * Thrown when a process relies on a lock that it does not hold, for example after its lease has
 * expired.
 */
public final class LockLostException extends Exception {
  private static final long serialVersionUID = 1L;

  public LockLostException(long personId, long processId) {
    super("process " + processId + " does not hold the lock on person " + personId);
  }
}
