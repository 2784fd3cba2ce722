package lockstep.checks;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import lockstep.support.BlackBoxRace;
import lockstep.support.BlackBoxTest;

/** Finds and validates the {@link BlackBoxTest} methods of a student's class. */
final class BlackBoxTestFinder {
  private static final int MAX_TESTS_PER_STEP = 8;

  private BlackBoxTestFinder() {}

  /**
   * Returns the tests of {@code step}, sorted by name.
   *
   * @throws AssertionError if there are none or too many, or if one has the wrong parameters
   */
  static List<Method> findTests(Class<?> studentClass, Class<?> interfaceType, int step) {
    List<Method> tests =
        Arrays.stream(studentClass.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(BlackBoxTest.class))
            .filter(method -> method.getAnnotation(BlackBoxTest.class).step() == step)
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    if (tests.isEmpty() || tests.size() > MAX_TESTS_PER_STEP) {
      throw new AssertionError(
          "%s must have 1 to %d methods with @BlackBoxTest(step = %d), but has %d."
              .formatted(studentClass.getSimpleName(), MAX_TESTS_PER_STEP, step, tests.size()));
    }
    for (Method test : tests) {
      if (!List.of(test.getParameterTypes()).equals(List.of(BlackBoxRace.class, interfaceType))) {
        throw new AssertionError(
            "The parameters of your test %s must be (BlackBoxRace, %s)."
                .formatted(test.getName(), interfaceType.getSimpleName()));
      }
    }
    return tests;
  }
}
