package lockstep.stage.limits;

/**
 * Thrown in instrumented code that exceeds a limit. It is an Error so that {@code catch
 * (Exception)} does not catch it.
 */
final class ExecutionLimitError extends Error {
  private static final long serialVersionUID = 1L;

  ExecutionLimitError(String message) {
    super(message);
  }
}
