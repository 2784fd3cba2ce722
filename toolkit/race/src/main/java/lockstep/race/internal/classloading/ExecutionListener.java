package lockstep.race.internal.classloading;

import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * Receives the events of instrumented code on one thread. Each site is an encoded {@link
 * AccessSite}.
 */
public interface ExecutionListener {
  /** A thread whose events go to a listener. */
  interface ObservedThread {
    ExecutionListener getListener();

    /** Called in each loop iteration, so that an infinite loop can be ended. */
    void throwIfAbandoned();
  }

  /** Called with true when a static initializer starts, and with false when it ends. */
  default void onStaticInitializer(boolean isStart) {}

  /** Called when a method that has a loop starts. */
  default void onMethodEntry(String methodId) {}

  /** Called before each iteration with the values of the variables that loops assign. */
  default void onLoopHeader(String methodId, int loopIndex, @Nullable Object[] variables) {}

  /** For a static field, {@code target} is the class loader that holds it. */
  default void beforeAccess(Object target, int arrayIndex, String site) {}

  /** Returns when the thread can enter the monitor without blocking. */
  default void beforeMonitorEnter(Object monitor, String site) {}

  /** {@code arguments} has null for each primitive or immutable parameter. */
  void beforeCall(@Nullable Object receiver, @Nullable Object[] arguments, String site);

  /** Not called if the call throws. */
  void afterCall(@Nullable Object result, String site);

  /** Returns the timeout to use for a wait on a semaphore, a latch or a queue. */
  default long adjustTimeout(long timeout) {
    return timeout;
  }

  /**
   * Acquires a lock of the JDK on behalf of the code under test.
   *
   * @return whether the lock was acquired; empty if the listener leaves the call to the JDK
   */
  default Optional<Boolean> acquireLock(Lock lock, boolean isTimed) {
    return Optional.empty();
  }

  /**
   * Waits on a monitor, or on a {@link Condition}, on behalf of the code under test.
   *
   * @return whether the thread was notified; empty if the listener leaves the call to the JDK
   */
  default Optional<Boolean> awaitNotification(
      Object waitSet, boolean isCondition, boolean isTimed) {
    return Optional.empty();
  }
}
