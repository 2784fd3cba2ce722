package lockstep.race.internal.classloading;

/** An application that stays in a class loader from one schedule to the next. */
public interface RetainedState {
  /** Called when the static initializer of a class with static state has finished. */
  void onClassInitialized(Class<?> type);

  /** Undoes the changes of one schedule. Returns false if that is not possible. */
  boolean restore();

  /** Stops the application. */
  void close();
}
