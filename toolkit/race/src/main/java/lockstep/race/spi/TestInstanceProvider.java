package lockstep.race.spi;

import java.lang.reflect.Method;
import java.util.List;
import lockstep.race.Race;

/**
 * Creates the test instance of each schedule on behalf of a framework. Implementations are found
 * with {@link java.util.ServiceLoader}.
 *
 * <p>The framework must load application classes through the context class loader. Libraries are
 * not loaded again for a test class that a provider supports.
 */
public interface TestInstanceProvider {
  /** Returns whether this provider creates the instances of {@code testClass}. */
  boolean supports(Class<?> testClass);

  /**
   * Returns one instance of each type. It is called before the {@code @BeforeEach} methods.
   *
   * @param instanceTypes the schedule's copy of the test class, preceded by its enclosing classes
   * @param testMethod the schedule's copy of the test method
   */
  List<Object> createInstances(List<Class<?>> instanceTypes, Method testMethod, Race race)
      throws Exception;
}
