package lockstep.race;

/** How a schedule or a search ended. */
public enum Verdict {
  PASSED,
  /** The test method threw before any actor started. */
  SET_UP_FAILED,
  /** An invariant does not hold. */
  CHECK_FAILED,
  /** An actor threw an exception that {@link Actor#mayFailWith} does not allow. */
  ACTOR_FAILED,
  /** No actor can continue, or the database rolled one back to end a deadlock. */
  DEADLOCK,
  /** An actor was still running at the statement limit. */
  ENDLESS,
  /** Code ran too long without reaching a statement. */
  WATCHDOG,
  /** A connection or a statement was not closed. */
  LEAK,
  /** One separate server waited for a Java lock that another held. */
  SHARED_MONITOR,
  /** The requested schedule selects an actor that is not ready. */
  IMPOSSIBLE_ORDER,
  /** No schedule failed, but the search reached a limit or the code is nondeterministic. */
  INCOMPLETE,
  /** SQL ran on a thread that is not an actor, or on a data source that is not observed. */
  UNOBSERVED_SQL,
  /** No actor executed a statement or accessed shared state. */
  NO_STEPS
}
