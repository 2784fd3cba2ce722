package lockstep.race.internal.classloading;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** What the copy of a library calls instead of the JDK. */
public final class LibraryHooks {
  private static final int MAX_ZERO_TIMEOUTS = 10_000;
  private static final StackWalker CALLER_WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final ThreadLocal<AtomicInteger> ZERO_TIMEOUT_COUNT =
      ThreadLocal.withInitial(AtomicInteger::new);

  private LibraryHooks() {}

  /** Replaces {@link Class#forName(String)}. */
  public static Class<?> findClass(String name) throws ClassNotFoundException {
    return findClass(name, true, CALLER_WALKER.getCallerClass().getClassLoader());
  }

  /** The JVM would remember the first schedule's copy of a class for the library's loader. */
  public static Class<?> findClass(String name, boolean initializes, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    return Class.forName(
        name,
        initializes,
        loader instanceof LibraryClassLoader
            ? LibraryClassLoader.findApplicationLoader(name).orElse(loader)
            : loader);
  }

  /** Turns a busy wait, such as EclipseLink's for its cache, into one that the scheduler sees. */
  @SuppressWarnings("WaitNotInLoop") // The loop is in the caller.
  public static boolean await(Condition condition, long timeout, TimeUnit unit)
      throws InterruptedException {
    if (timeout <= 0
        && Thread.currentThread() instanceof ExecutionListener.ObservedThread
        && ZERO_TIMEOUT_COUNT.get().incrementAndGet() > MAX_ZERO_TIMEOUTS) {
      condition.await();
      return true;
    }
    return condition.await(timeout, unit);
  }
}
