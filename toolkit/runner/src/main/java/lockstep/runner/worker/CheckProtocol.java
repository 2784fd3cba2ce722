package lockstep.runner.worker;

/** The message kinds and field names of the requests to a {@link CheckWorker} and its replies. */
public final class CheckProtocol {
  /** Request: runs the warm-up checks whenever the worker is idle. No reply. */
  public static final String WARM_UP = "warm up";

  /** Request: has a compiled module, {@link #TEST_CLASS} and {@link #PROPERTIES}. No reply. */
  public static final String LOAD = "load";

  /** Request: runs {@link #METHOD}. The reply's kind is the outcome, such as {@link #PASSED}. */
  public static final String RUN = "run";

  /** Request: gets the stack frames of a check that has timed out. Replies {@link #STOPPED}. */
  public static final String LOCATE = "locate";

  /** Request: ends a test class. Replies {@link #REUSABLE} or {@link #NOT_REUSABLE}. */
  public static final String UNLOAD = "unload";

  /**
   * Request: follows {@link #UNLOAD}. Replies {@link #REUSABLE} if no module is reachable and no
   * stack has overflowed.
   */
  public static final String COLLECT = "collect";

  public static final String REUSABLE = "reusable";
  public static final String NOT_REUSABLE = "not reusable";

  public static final String PASSED = "passed";
  public static final String FAILED = "failed";
  public static final String STOPPED = "stopped";
  public static final String INCOMPLETE = "incomplete";

  public static final String TEST_CLASS = "testClass";
  public static final String PROPERTIES = "properties";
  public static final String METHOD = "method";
  public static final String MESSAGE = "message";
  public static final String OUTPUT = "output";

  /** Reply field: present if the check is a race. */
  public static final String SEARCH_SUMMARY = "searchSummary";

  /**
   * Reply field: present, with a {@link TimelineCodec timeline}, if a schedule of a race failed.
   */
  public static final String REPLAY_TOKEN = "replayToken";

  /** Reply field: present if a thread still runs module code, so the worker cannot be reused. */
  public static final String RUNNING_FRAMES = "runningFrames";

  /**
   * System property: if true, the worker runs the warm-up checks before it accepts requests.
   * Threads that libraries create on first use then refer to no module, which {@link #COLLECT}
   * requires.
   */
  public static final String PREINITIALIZE_PROPERTY = "lockstep.worker.preinitialize";

  public static final String OUT_OF_MEMORY_MESSAGE =
      "The code ran out of memory. Check for a loop that keeps adding to a collection or a string.";

  private CheckProtocol() {}
}
