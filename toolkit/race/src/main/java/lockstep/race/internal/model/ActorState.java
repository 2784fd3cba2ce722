package lockstep.race.internal.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import lockstep.race.InjectedFailure;
import lockstep.race.Throwables;
import org.jspecify.annotations.Nullable;

/** The code of one actor in one schedule, and its result. */
public final class ActorState {
  public final String name;
  public final Set<String> allowedExceptionNames = new HashSet<>();
  public final Set<String> allowedCauseNames = new HashSet<>();
  public final List<InjectedFailure> injectedFailures = new ArrayList<>();
  public Callable<@Nullable Object> code;
  public @Nullable ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
  public @Nullable Object result;
  public @Nullable Throwable failure;

  public ActorState(String name, Callable<@Nullable Object> code) {
    this.name = name;
    this.code = code;
  }

  public boolean hasThrown(String className) {
    return failure != null && isInstance(failure, className);
  }

  public boolean hasFailedWith(String className) {
    return failure != null
        && Throwables.getCauseChain(failure).stream()
            .anyMatch(cause -> isInstance(cause, className));
  }

  public boolean hasFailedUnexpectedly() {
    boolean isCausedByInjection = !injectedFailures.isEmpty() && failure instanceof Exception;
    return failure != null
        && !isCausedByInjection
        && allowedExceptionNames.stream().noneMatch(this::hasThrown)
        && allowedCauseNames.stream().noneMatch(this::hasFailedWith);
  }

  /** Classes are compared by name, because each server has its own copy of them. */
  private static boolean isInstance(Throwable exception, String className) {
    return Stream.<Class<?>>iterate(exception.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().equals(className));
  }
}
