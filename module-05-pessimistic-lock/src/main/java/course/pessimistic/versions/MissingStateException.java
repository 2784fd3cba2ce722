package course.pessimistic.versions;

import lockstep.support.Refusal;

/**
 * Thrown when a state does not exist, for example because compress removed it. A caller may also
 * catch it as its base class.
 */
public final class MissingStateException extends Refusal {
  private static final long serialVersionUID = 1L;

  public MissingStateException(long stateId) {
    super("State " + stateId + " no longer exists.");
  }
}
