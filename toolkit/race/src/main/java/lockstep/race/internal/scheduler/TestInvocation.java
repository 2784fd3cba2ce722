package lockstep.race.internal.scheduler;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.race.Race;
import lockstep.race.ScenarioConfigurer;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.spi.TestInstanceProvider;

/** Runs a test method on a new instance of one server's copy of its class. */
public final class TestInvocation implements ScenarioConfigurer {
  private final TestDeclaration test;
  private final List<Class<?>> instanceTypes = new ArrayList<>();
  private final Method method;

  TestInvocation(TestDeclaration test, ClassLoader loader) throws ReflectiveOperationException {
    this.test = test;
    for (Class<?> type : test.instanceTypes()) {
      instanceTypes.add(loader.loadClass(type.getName()));
    }
    method =
        loader
            .loadClass(test.method().getDeclaringClass().getName())
            .getDeclaredMethod(test.method().getName(), Race.class);
  }

  /** Calls the method, and throws what it throws. */
  public static void invoke(Method method, Object instance, Object... arguments) throws Exception {
    try {
      method.setAccessible(true);
      method.invoke(instance, arguments);
    } catch (InvocationTargetException e) {
      switch (e.getCause()) {
        case Exception cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }

  boolean isInstrumented() {
    return ClassLoaderPool.isApplicationCode(method.getDeclaringClass());
  }

  @Override
  public void configure(Race race) throws Exception {
    Optional<TestInstanceProvider> provider = test.findProvider();
    List<Object> instances =
        provider.isPresent()
            ? provider.get().createInstances(instanceTypes, method, race)
            : createInstances();
    test.lifecycle().start(instances, race);
    invoke(method, instances.getLast(), race);
  }

  private List<Object> createInstances() throws ReflectiveOperationException {
    List<Object> instances = new ArrayList<>();
    for (Class<?> type : instanceTypes) {
      Constructor<?> constructor =
          instances.isEmpty()
              ? type.getDeclaredConstructor()
              : type.getDeclaredConstructor(type.getEnclosingClass());
      constructor.setAccessible(true);
      instances.add(
          instances.isEmpty()
              ? constructor.newInstance()
              : constructor.newInstance(instances.getLast()));
    }
    return instances;
  }
}
