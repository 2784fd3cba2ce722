package lockstep.race.internal.scheduler;

import lockstep.race.internal.classloading.ExecutionListener;

/** A thread for code that may never terminate. */
abstract class ManagedThread extends Thread implements ExecutionListener.ObservedThread {
  /** Unwinds a thread whose schedule has ended. */
  static final class ThreadAbandonedError extends Error {
    private static final long serialVersionUID = 1;

    ThreadAbandonedError() {
      super("The schedule has ended.", null, false, false);
    }
  }

  private volatile boolean isAbandoned;

  ManagedThread(ThreadGroup group, String name) {
    super(group, name);
    setDaemon(true);
  }

  /** Makes the thread unwind at its next loop iteration, lock or JDBC call. */
  void abandon() {
    isAbandoned = true;
    interrupt();
  }

  final boolean isAbandoned() {
    return isAbandoned;
  }

  @Override
  public final void throwIfAbandoned() {
    if (isAbandoned) {
      throw new ThreadAbandonedError();
    }
  }
}
