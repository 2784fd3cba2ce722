package lockstep.race.spring;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lockstep.race.Race;
import lockstep.race.spi.TestInstanceProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.annotation.ParameterResolutionDelegate;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.context.junit.jupiter.SpringExtension;
import org.springframework.test.context.transaction.TestTransaction;
import org.springframework.util.ClassUtils;

/** Gives the test instance of each schedule its beans, from one application context. */
public final class SpringTestInstanceProvider implements TestInstanceProvider {
  /** Called by {@link java.util.ServiceLoader}. */
  public SpringTestInstanceProvider() {}

  @Override
  public boolean supports(Class<?> testClass) {
    return MergedAnnotations.search(MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
        .withEnclosingClasses(ClassUtils::isInnerClass)
        .from(testClass)
        .stream(ExtendWith.class)
        .flatMap(annotation -> Arrays.stream(annotation.getClassArray("value")))
        .anyMatch(SpringExtension.class::isAssignableFrom);
  }

  @Override
  public List<Object> createInstances(List<Class<?>> instanceTypes, Method testMethod, Race race)
      throws Exception {
    SpringApplicationUnderTest application =
        race.startOnce(dataSource -> new SpringApplicationUnderTest(instanceTypes, dataSource));
    if (application.hasCaches()) {
      // The explorer does not see what actors exchange through a cache.
      race.disableReduction();
    }
    List<Object> instances = new ArrayList<>();
    for (TestContextManager manager : application.getManagers()) {
      Object instance = instantiate(manager, instances.isEmpty() ? null : instances.getLast());
      manager.prepareTestInstance(instance);
      instances.add(instance);
    }
    startTestMethod(application.getManagers().getLast(), instances.getLast(), testMethod, race);
    return instances;
  }

  private static Object instantiate(
      TestContextManager manager, @Nullable Object enclosingInstance) {
    Class<?> type = manager.getTestContext().getTestClass();
    Constructor<?> constructor = BeanUtils.getResolvableConstructor(type);
    Parameter[] parameters = constructor.getParameters();
    Object[] arguments = new Object[parameters.length];
    for (int index = 0; index < parameters.length; index++) {
      arguments[index] =
          index == 0 && enclosingInstance != null
              ? enclosingInstance
              : ParameterResolutionDelegate.resolveDependency(
                  parameters[index],
                  index,
                  type,
                  manager.getTestContext().getApplicationContext().getAutowireCapableBeanFactory());
    }
    return BeanUtils.instantiateClass(constructor, arguments);
  }

  private static void startTestMethod(
      TestContextManager manager, Object instance, Method method, Race race) throws Exception {
    manager.beforeTestMethod(instance, method);
    if (TestTransaction.isActive()) {
      manager.afterTestMethod(instance, method, null);
      throw new IllegalStateException(
          "The race test %s runs in a test-managed transaction, so its actors would not see the rows of its set-up. Remove @Transactional from the test, or add @Transactional(propagation = Propagation.NOT_SUPPORTED) to the method. The explorer resets the data for each schedule."
              .formatted(method.getName()));
    }
    race.<AutoCloseable>closeAfterSchedule(() -> manager.afterTestMethod(instance, method, null));
  }
}
