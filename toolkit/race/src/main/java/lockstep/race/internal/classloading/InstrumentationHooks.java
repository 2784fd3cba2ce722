package lockstep.race.internal.classloading;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** What instrumented code calls. On a thread without a listener, the code behaves as written. */
@SuppressWarnings({"WaitNotInLoop", "LockNotBeforeTry"}) // The loop and the try are in the caller.
public final class InstrumentationHooks {
  private static final ExecutionListener NO_LISTENER =
      new ExecutionListener() {
        @Override
        public void beforeCall(
            @Nullable Object receiver, @Nullable Object[] arguments, String site) {}

        @Override
        public void afterCall(@Nullable Object result, String site) {}
      };

  private InstrumentationHooks() {}

  public static void onBackwardJump() {
    if (Thread.currentThread() instanceof ExecutionListener.ObservedThread thread) {
      thread.throwIfAbandoned();
    }
  }

  public static void onStaticInitializer(boolean isStart) {
    getListener().onStaticInitializer(isStart);
  }

  public static void onConstructed(Object object) {
    if (object.getClass().getClassLoader() instanceof IsolatingClassLoader loader) {
      loader.onConstructed(object);
    }
  }

  public static void onStatefulClassInitialized(Class<?> type) {
    ((IsolatingClassLoader) type.getClassLoader()).onStatefulClassInitialized(type);
  }

  public static void onMethodEntry(String methodId) {
    getListener().onMethodEntry(methodId);
  }

  public static void onLoopHeader(String methodId, int loopIndex, @Nullable Object[] variables) {
    getListener().onLoopHeader(methodId, loopIndex, variables);
  }

  public static void beforeField(@Nullable Object target, String site) {
    beforeElement(target, 0, site);
  }

  public static void beforeStaticField(Class<?> caller, String site) {
    beforeElement(caller.getClassLoader(), 0, site);
  }

  public static void beforeElement(@Nullable Object array, int index, String site) {
    if (array != null) {
      getListener().beforeAccess(array, index, site);
    }
  }

  public static void beforeMonitorEnter(@Nullable Object monitor, String site) {
    if (monitor != null) {
      getListener().beforeMonitorEnter(monitor, site);
    }
  }

  public static void beforeCall(
      @Nullable Object receiver, @Nullable Object[] arguments, String site) {
    getListener().beforeCall(receiver, arguments, site);
  }

  public static void afterCall(@Nullable Object result, String site) {
    getListener().afterCall(result, site);
  }

  public static long adjustTimeout(long timeout) {
    return getListener().adjustTimeout(timeout);
  }

  public static void lock(Lock lock) {
    if (getListener().acquireLock(lock, /* isTimed= */ false).isEmpty()) {
      lock.lock();
    }
  }

  public static void lockInterruptibly(Lock lock) throws InterruptedException {
    if (getListener().acquireLock(lock, /* isTimed= */ false).isEmpty()) {
      lock.lockInterruptibly();
    }
  }

  public static boolean tryLock(Lock lock, long timeout, TimeUnit unit)
      throws InterruptedException {
    Optional<Boolean> isAcquired = getListener().acquireLock(lock, /* isTimed= */ true);
    return isAcquired.isPresent() ? isAcquired.get() : lock.tryLock(timeout, unit);
  }

  public static void waitOnMonitor(Object monitor) throws InterruptedException {
    waitOnMonitor(monitor, 0);
  }

  public static void waitOnMonitor(Object monitor, long timeoutMillis) throws InterruptedException {
    if (getListener()
        .awaitNotification(monitor, /* isCondition= */ false, timeoutMillis != 0)
        .isEmpty()) {
      monitor.wait(timeoutMillis);
    }
  }

  public static void await(Condition condition) throws InterruptedException {
    if (getListener()
        .awaitNotification(condition, /* isCondition= */ true, /* isTimed= */ false)
        .isEmpty()) {
      condition.await();
    }
  }

  public static void awaitUninterruptibly(Condition condition) {
    if (getListener()
        .awaitNotification(condition, /* isCondition= */ true, /* isTimed= */ false)
        .isEmpty()) {
      condition.awaitUninterruptibly();
    }
  }

  public static boolean await(Condition condition, long timeout, TimeUnit unit)
      throws InterruptedException {
    return awaitNanos(condition, unit.toNanos(timeout)) > 0;
  }

  public static long awaitNanos(Condition condition, long timeoutNanos)
      throws InterruptedException {
    Optional<Boolean> isSignalled =
        getListener().awaitNotification(condition, /* isCondition= */ true, /* isTimed= */ true);
    if (isSignalled.isEmpty()) {
      return condition.awaitNanos(timeoutNanos);
    }
    return isSignalled.get() ? timeoutNanos : 0;
  }

  /** The search covers every delay, so a back-off would only slow it down. */
  public static void sleep(Duration duration) throws InterruptedException {
    if (!(Thread.currentThread() instanceof ExecutionListener.ObservedThread)) {
      Thread.sleep(duration);
    }
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(Duration.ofMillis(millis));
  }

  public static void sleep(TimeUnit unit, long duration) throws InterruptedException {
    sleep(Duration.ofNanos(unit.toNanos(duration)));
  }

  private static ExecutionListener getListener() {
    return Thread.currentThread() instanceof ExecutionListener.ObservedThread thread
        ? thread.getListener()
        : NO_LISTENER;
  }
}
