package lockstep.race;

/** Thrown by a race test when a schedule fails. */
public final class RaceFailedError extends AssertionError {
  private static final long serialVersionUID = 1;

  private final transient RaceFailure failure;

  RaceFailedError(Outcome outcome) {
    // The line break aligns the timeline's heading with its rows after the class name.
    super("\n" + outcome.format("Replay: -D" + RaceExtension.REPLAY_PROPERTY + "="));
    failure = new RaceFailure(outcome.message(), outcome.timeline(), outcome.token());
  }

  /** Returns the parts that {@link #getMessage} formats as one text. */
  public RaceFailure getFailure() {
    return failure;
  }
}
