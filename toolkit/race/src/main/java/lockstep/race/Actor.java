package lockstep.race;

import java.util.List;
import java.util.Optional;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.internal.model.ActorState;
import lockstep.race.internal.model.ScenarioDefinition;

/**
 * One concurrent user in a race. An invariant asks it how it ended.
 *
 * @param <T> the type of its result
 */
public final class Actor<T> {
  private final ActorState state;
  private final ScenarioDefinition definition;

  Actor(ActorState state, ScenarioDefinition definition) {
    this.state = state;
    this.definition = definition;
  }

  /** Returns the heading of its column in a timeline. */
  public String name() {
    return state.name;
  }

  /**
   * Allows the actor to throw {@code type}, a subclass, or an exception that has one of these as a
   * cause. Any other exception fails the race.
   *
   * @return this actor
   */
  public Actor<T> mayFailWith(Class<? extends Throwable> type) {
    state.allowedCauseNames.add(type.getName());
    return this;
  }

  /**
   * As {@link #mayFailWith}, but a cause does not count. Use it when callers rely on the type.
   *
   * @return this actor
   */
  public Actor<T> mayThrow(Class<? extends Throwable> type) {
    state.allowedExceptionNames.add(type.getName());
    return this;
  }

  /** Returns whether it returned without an exception. */
  public boolean succeeded() {
    return state.failure == null;
  }

  /** Returns whether its exception, or a cause, is a {@code type}, even on a separate server. */
  public boolean failedWith(Class<? extends Throwable> type) {
    return state.hasFailedWith(type.getName());
  }

  /** As {@link #failedWith}, but a cause does not count. */
  public boolean threw(Class<? extends Throwable> type) {
    return state.hasThrown(type.getName());
  }

  /** Returns the exception that it threw. */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(state.failure);
  }

  /**
   * Returns the value that it returned.
   *
   * @throws AssertionError if it returned null or threw an exception
   * @throws IllegalStateException if a separate server returned an instance of an application class
   */
  @SuppressWarnings("unchecked") // The state's code is the Callable<T> that created this actor.
  public T result() {
    Object result = state.result;
    if (result == null) {
      throw new AssertionError(
          state.name
              + (state.failure == null
                  ? " returned null."
                  : " has no result: it threw " + Throwables.formatWithRootCause(state.failure)));
    }
    if (definition.hasSeparateServers && ClassLoaderPool.isApplicationCode(result.getClass())) {
      throw new IllegalStateException(
          "Actor '%s' returned a %s, but each separate server has its own copy of that class. Return a JDK type, such as a string."
              .formatted(state.name, result.getClass().getName()));
    }
    return (T) result;
  }

  /**
   * Returns the failures injected into its calls, in order. After one, it may throw any exception.
   */
  public List<InjectedFailure> injectedFailures() {
    return List.copyOf(state.injectedFailures);
  }

  /** Returns whether it threw {@code injected}, or an exception with that in its cause chain. */
  public boolean reported(InjectedFailure injected) {
    return state.failure != null && Throwables.getCauseChain(state.failure).contains(injected);
  }
}
