package lockstep.checks;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.support.BlackBoxRace;
import org.jspecify.annotations.Nullable;

/**
 * One of a student's tests on one implementation. Every trial runs through the same scenario
 * method, so the test cannot identify the implementation from its own stack trace.
 */
record BlackBoxTrial(Class<?> checkClass, Method test, Class<?> implementation) {
  static final int MAX_SCHEDULES = 2_000;

  private static final Object ACTIVE_TRIAL_LOCK = new Object();

  // A scenario method has no other parameter than the race, and runs on the explorer's threads.
  private static volatile @Nullable BlackBoxTrial activeTrial;

  /** Declares the active trial's race with the classes of {@code loader}, which is one server's. */
  static void declareActiveTrial(Race race, ClassLoader loader) throws Exception {
    BlackBoxTrial trial = Objects.requireNonNull(activeTrial, "No evaluation is running.");
    Class<?> interfaceType = loader.loadClass(trial.test.getParameterTypes()[1].getName());
    Class<?> studentClass = loader.loadClass(trial.test.getDeclaringClass().getName());
    Constructor<?> implementationConstructor =
        loader.loadClass(trial.implementation.getName()).getDeclaredConstructor(DataSource.class);
    implementationConstructor.setAccessible(true);
    Object subject =
        createProxy(interfaceType, implementationConstructor.newInstance(race.dataSource()));
    Constructor<?> studentConstructor = studentClass.getDeclaredConstructor();
    studentConstructor.setAccessible(true);
    invokeMethod(
        studentClass.getDeclaredMethod(trial.test.getName(), BlackBoxRace.class, interfaceType),
        studentConstructor.newInstance(),
        new Object[] {new BlackBoxRace(race), subject});
  }

  /** Returns the simplest failing schedule, or the reason why the search proves nothing. */
  Optional<Outcome> findFailure() {
    return runScenario(scenario -> scenario.explore().failure());
  }

  /** Runs the actors one after the other, without an injected failure. */
  Outcome runSerially() {
    return runScenario(scenario -> scenario.play(""));
  }

  private <T> T runScenario(Function<Scenario, T> action) {
    synchronized (ACTIVE_TRIAL_LOCK) {
      activeTrial = this;
      try {
        return action.apply(Scenario.of(checkClass, "declareRace").withMaxSchedules(MAX_SCHEDULES));
      } finally {
        activeTrial = null;
      }
    }
  }

  /** Hides the class of {@code target} from {@code getClass} and {@code toString}. */
  private static Object createProxy(Class<?> interfaceType, Object target) {
    Object identity = new Object();
    return Proxy.newProxyInstance(
        interfaceType.getClassLoader(),
        new Class<?>[] {interfaceType},
        (proxy, method, arguments) ->
            method.getDeclaringClass() == Object.class
                ? method.invoke(identity, arguments)
                : invokeMethod(method, target, arguments));
  }

  private static @Nullable Object invokeMethod(
      Method method, Object target, Object @Nullable [] arguments) throws Exception {
    try {
      method.setAccessible(true);
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
