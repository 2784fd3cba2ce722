package lockstep.race.spring;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import lockstep.race.spi.ManagedApplication;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.context.support.AbstractDirtiesContextTestExecutionListener;

/** The application context of the explorer's copy of a test class. It serves all schedules. */
final class SpringApplicationUnderTest implements ManagedApplication, AutoCloseable {
  private final List<TestContextManager> managers = new ArrayList<>();
  private final List<Object> components = new ArrayList<>();
  private final List<CacheManager> cacheManagers = new ArrayList<>();

  /** {@code instanceTypes} has the test class, preceded by its enclosing classes. */
  SpringApplicationUnderTest(List<Class<?>> instanceTypes, DataSource dataSource) throws Exception {
    try {
      for (Class<?> type : instanceTypes) {
        TestContextManager manager = RaceCustomizerFactory.createManager(type, dataSource);
        // The context is this class's own, and its state is restored for each schedule.
        manager
            .getTestExecutionListeners()
            .removeIf(AbstractDirtiesContextTestExecutionListener.class::isInstance);
        managers.add(manager);
        addComponents(manager, type.getClassLoader());
        manager.beforeTestClass();
      }
    } catch (Exception e) {
      close();
      throw e;
    }
  }

  /** Returns one manager for each instance type. */
  List<TestContextManager> getManagers() {
    return managers;
  }

  boolean hasCaches() {
    return !cacheManagers.isEmpty();
  }

  @Override
  public Collection<Object> getComponents() {
    return components;
  }

  @Override
  public void reset() {
    for (CacheManager manager : cacheManagers) {
      manager.getCacheNames().stream()
          .map(manager::getCache)
          .filter(Objects::nonNull)
          .forEach(Cache::invalidate);
    }
  }

  @Override
  public void close() {
    managers.stream()
        .map(TestContextManager::getTestContext)
        .forEach(context -> context.markApplicationContextDirty(null));
  }

  private void addComponents(TestContextManager manager, ClassLoader applicationLoader) {
    ConfigurableListableBeanFactory beans =
        ((ConfigurableApplicationContext) manager.getTestContext().getApplicationContext())
            .getBeanFactory();
    DataSourceRedirector.requireRedirectedDataSource(beans);
    // A lazy bean would be created by the first schedule, and would keep that schedule's state.
    for (String name : beans.getBeanDefinitionNames()) {
      if (beans.getBeanDefinition(name).isLazyInit() && beans.isSingleton(name)) {
        Class<?> type = beans.getType(name, /* allowFactoryBeanInit= */ false);
        if (type != null && applicationLoader.equals(type.getClassLoader())) {
          beans.getBean(name);
        }
      }
    }
    components.add(manager.getTestContext().getApplicationContext());
    cacheManagers.addAll(beans.getBeansOfType(CacheManager.class).values());
  }
}
