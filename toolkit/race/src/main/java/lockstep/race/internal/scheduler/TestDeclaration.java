package lockstep.race.internal.scheduler;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import lockstep.race.Race;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.spi.TestInstanceProvider;

/**
 * A test method that takes a {@link Race}, in the classes that the test runner loaded.
 *
 * @param instanceTypes the test class, preceded by the classes of its enclosing instances
 * @param method declared by the test class or inherited
 */
public record TestDeclaration(List<Class<?>> instanceTypes, Method method, Lifecycle lifecycle) {
  /** Runs the methods that a test framework runs around each test. */
  public interface Lifecycle {
    Lifecycle NONE = (instances, race) -> {};

    /** Runs the methods that precede a test, and registers those that follow it. */
    void start(List<Object> instances, Race race) throws Exception;
  }

  private static final List<TestInstanceProvider> PROVIDERS =
      ServiceLoader.load(TestInstanceProvider.class, TestDeclaration.class.getClassLoader())
          .stream()
          .map(ServiceLoader.Provider::get)
          .toList();
  private static final ClassValue<Optional<TestInstanceProvider>> PROVIDERS_BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<TestInstanceProvider> computeValue(Class<?> testClass) {
          return PROVIDERS.stream().filter(provider -> provider.supports(testClass)).findFirst();
        }
      };

  public ClassLoaderPool getLoaderPool() {
    return ClassLoaderPool.of(
        instanceTypes.getFirst(), /* copiesLibraries= */ findProvider().isEmpty());
  }

  Optional<TestInstanceProvider> findProvider() {
    return PROVIDERS_BY_CLASS.get(instanceTypes.getLast());
  }
}
