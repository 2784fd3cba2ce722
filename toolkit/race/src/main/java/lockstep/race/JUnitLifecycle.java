package lockstep.race;

import java.lang.reflect.Method;
import java.util.List;
import lockstep.race.internal.scheduler.TestDeclaration;
import lockstep.race.internal.scheduler.TestInvocation;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExecutableInvoker;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/**
 * Runs the {@code @BeforeEach} and {@code @AfterEach} methods on the instances of each schedule.
 *
 * @param invoker resolves parameters other than a {@link Race}; null outside a JUnit run
 */
record JUnitLifecycle(@Nullable ExecutableInvoker invoker) implements TestDeclaration.Lifecycle {
  private record LifecycleMethods(List<Method> beforeEach, List<Method> afterEach) {}

  private static final ThreadLocal<@Nullable Race> CURRENT_RACE = new ThreadLocal<>();
  private static final ClassValue<LifecycleMethods> METHODS =
      new ClassValue<>() {
        @Override
        protected LifecycleMethods computeValue(Class<?> type) {
          return new LifecycleMethods(
              AnnotationSupport.findAnnotatedMethods(
                  type, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN),
              AnnotationSupport.findAnnotatedMethods(
                  type, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP));
        }
      };

  /** Returns the race of the life-cycle method that this thread is about to call, or null. */
  static @Nullable Race getCurrentRace() {
    return CURRENT_RACE.get();
  }

  @Override
  public void start(List<Object> instances, Race race) throws Exception {
    // As in JUnit, they run even if a @BeforeEach method fails. Resources close in reverse order.
    for (Object instance : instances) {
      for (Method method : METHODS.get(instance.getClass()).afterEach.reversed()) {
        race.<AutoCloseable>closeAfterSchedule(() -> invoke(method, instance, race));
      }
    }
    for (Object instance : instances) {
      for (Method method : METHODS.get(instance.getClass()).beforeEach) {
        invoke(method, instance, race);
      }
    }
  }

  private void invoke(Method method, Object instance, Race race) throws Exception {
    if (method.getParameterCount() == 0) {
      TestInvocation.invoke(method, instance);
    } else if (Scenario.declaresScenario(method)) {
      TestInvocation.invoke(method, instance, race);
    } else if (invoker == null) {
      throw new IllegalStateException("Only JUnit can supply the parameters of " + method + ".");
    } else {
      CURRENT_RACE.set(race);
      try {
        invoker.invoke(method, instance);
      } finally {
        CURRENT_RACE.remove();
      }
    }
  }
}
