package lockstep.race.spring;

import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.scheduling.config.TaskManagementConfigUtils;
import org.springframework.util.ClassUtils;

/** Makes each data source of an application context return connections to a race's database. */
final class DataSourceRedirector implements BeanPostProcessor {
  private static final String BEAN_NAME = DataSourceRedirector.class.getName();

  private final DataSource raceSource;
  private final @Nullable ClassLoader classLoader;
  private final Set<DataSource> proxies =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  private DataSourceRedirector(DataSource raceSource, @Nullable ClassLoader classLoader) {
    this.raceSource = raceSource;
    this.classLoader = classLoader;
  }

  static void install(ConfigurableApplicationContext context, DataSource raceSource) {
    DataSourceRedirector redirector =
        new DataSourceRedirector(raceSource, context.getClassLoader());
    context.getBeanFactory().addBeanPostProcessor(redirector);
    context.getBeanFactory().registerSingleton(BEAN_NAME, redirector);
    context.addBeanFactoryPostProcessor(DataSourceRedirector::disableScheduledTasks);
  }

  /** Throws before a schedule can write to a database that the explorer did not create. */
  static void requireRedirectedDataSource(ConfigurableListableBeanFactory beans) {
    beans.getBeansOfType(DataSource.class);
    if (!(beans.getSingleton(BEAN_NAME) instanceof DataSourceRedirector redirector)
        || redirector.proxies.isEmpty()) {
      throw new IllegalStateException(
          "The application context has no DataSource bean that the explorer could observe. Declare the data source as a bean.");
    }
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String beanName) {
    return MigrationTools.redirect(bean, raceSource);
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String beanName) {
    return bean instanceof DataSource dataSource ? redirect(dataSource) : bean;
  }

  /** A decorator, such as a lazy connection proxy, keeps its behaviour. */
  private DataSource redirect(DataSource original) {
    if (proxies.contains(original)) {
      return original;
    }
    if (original instanceof DelegatingDataSource decorator) {
      DataSource target = decorator.getTargetDataSource();
      if (target != null) {
        decorator.setTargetDataSource(redirect(target));
        return decorator;
      }
    }
    DataSource proxy = createProxy(original, PoolSettings.imitate(original, raceSource));
    proxies.add(proxy);
    return proxy;
  }

  /** The proxy has the type of the original, which other beans may ask for. */
  private DataSource createProxy(DataSource original, DataSource replacement) {
    int modifiers = original.getClass().getModifiers();
    ProxyFactory factory = new ProxyFactory(original);
    factory.setProxyTargetClass(Modifier.isPublic(modifiers) && !Modifier.isFinal(modifiers));
    factory.setOpaque(true);
    factory.addAdvice(
        (MethodInterceptor)
            call ->
                switch (call.getMethod().getName()) {
                  case "getConnection" -> replacement.getConnection();
                  case "unwrap" -> unwrap((ProxyMethodInvocation) call, replacement);
                  default -> call.proceed();
                });
    return (DataSource)
        factory.getProxy(classLoader == null ? ClassUtils.getDefaultClassLoader() : classLoader);
  }

  /** An unwrapped data source must not lead to the application's own database either. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Object unwrap(ProxyMethodInvocation call, DataSource replacement)
      throws Throwable {
    Object unwrapped = call.proceed();
    if (unwrapped == call.getThis()) {
      return call.getProxy();
    }
    return unwrapped instanceof DataSource inner ? createProxy(inner, replacement) : unwrapped;
  }

  // A task on a timer is not an actor. A test can call its method from one.
  private static void disableScheduledTasks(ConfigurableListableBeanFactory beans) {
    String name = TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME;
    if (beans instanceof BeanDefinitionRegistry registry && registry.containsBeanDefinition(name)) {
      registry.removeBeanDefinition(name);
    }
  }
}
