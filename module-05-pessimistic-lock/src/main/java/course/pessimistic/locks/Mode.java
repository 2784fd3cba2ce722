package course.pessimistic.locks;

/**
 * The lock mode. Any number of processes can share a lock. An exclusive lock allows no other
 * holder.
 */
public enum Mode {
  SHARED,
  EXCLUSIVE
}
