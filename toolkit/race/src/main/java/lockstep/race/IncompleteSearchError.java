package lockstep.race;

/**
 * Thrown by a race test when no schedule failed but the search did not cover every behaviour. The
 * message gives the cause and the remedy.
 */
public final class IncompleteSearchError extends AssertionError {
  private static final long serialVersionUID = 1;

  IncompleteSearchError(String message) {
    super(message);
  }
}
