package lockstep.race.spring;

import java.lang.reflect.Method;
import java.util.Objects;
import org.springframework.core.Ordered;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestExecutionListener;
import org.springframework.util.ReflectionUtils;

/**
 * Hides a race method from the listeners of JUnit's own test instance. They would otherwise run its
 * {@code @Sql} scripts on the application's own database, as well as on each schedule's.
 */
abstract class RaceMethodFilter implements TestExecutionListener, Ordered {
  /** Runs before the other listeners. */
  static final class BeforeMethod extends RaceMethodFilter {
    @Override
    public void beforeTestMethod(TestContext context) {
      hideRaceMethod(context);
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }

  /** Also runs before the other listeners, because Spring reverses their order after a method. */
  static final class AfterMethod extends RaceMethodFilter {
    @Override
    public void afterTestMethod(TestContext context) {
      hideRaceMethod(context);
    }

    @Override
    public int getOrder() {
      return LOWEST_PRECEDENCE;
    }
  }

  private static final Method SUBSTITUTE =
      Objects.requireNonNull(ReflectionUtils.findMethod(RaceMethodFilter.class, "substitute"));

  private final boolean servesSchedules = RaceCustomizerFactory.isCreatingManager();

  final void hideRaceMethod(TestContext context) {
    if (!servesSchedules && RaceMethods.isRaceTest(context.getTestMethod())) {
      context.updateState(context.getTestInstance(), SUBSTITUTE, context.getTestException());
    }
  }

  /** A method without annotations. */
  static void substitute() {}
}
