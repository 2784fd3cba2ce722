package lockstep.checks;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Runs each check on a new thread, so that a leaked ThreadLocal value cannot affect another check.
 */
final class ThreadPerCheckInterceptor implements InvocationInterceptor {
  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> check,
      ExtensionContext context)
      throws Throwable {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable task =
        () -> {
          try {
            invocation.proceed();
          } catch (Throwable e) {
            failure.set(e);
          }
        };
    Thread.ofPlatform().name("check").daemon().start(task).join();
    Throwable thrown = failure.get();
    if (thrown != null) {
      trimStackTrace(check.getExecutable(), thrown);
      throw thrown;
    }
  }

  private static void trimStackTrace(Method check, Throwable failure) {
    StackTraceElement[] stackTrace = failure.getStackTrace();
    for (int i = stackTrace.length - 1; i >= 0; i--) {
      if (stackTrace[i].getClassName().equals(check.getDeclaringClass().getName())) {
        failure.setStackTrace(Arrays.copyOf(stackTrace, i + 1));
        return;
      }
    }
  }
}
