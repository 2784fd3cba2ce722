package course.jpa;

import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.jpa.HibernatePersistenceConfiguration;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.autoproxy.DefaultAdvisorAutoProxyCreator;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.vendor.HibernateJpaDialect;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttributeSourceAdvisor;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * A running Spring context with Hibernate as its JPA provider. It has the part of Spring Boot's
 * configuration that this module needs, and it scans no class path, so that it starts quickly.
 *
 * <p>A bean gets its dependencies through its constructor. It can ask for an {@code EntityManager},
 * the {@code EntityManagerFactory}, a {@code TransactionTemplate} or the {@code
 * PlatformTransactionManager}.
 */
public final class JpaApplication implements AutoCloseable {
  private final GenericApplicationContext context;

  private JpaApplication(GenericApplicationContext context) {
    this.context = context;
  }

  /**
   * Starts Hibernate and Spring. The tables must already exist.
   *
   * @param classes at least one class. Those with {@code @Entity} are mapped, and each of the
   *     others becomes a singleton bean.
   */
  public static JpaApplication start(DataSource dataSource, List<Class<?>> classes) {
    GenericApplicationContext context = new GenericApplicationContext();
    context.setClassLoader(getClassLoader(classes));
    registerTransactionSupport(context, createEntityManagerFactory(dataSource, classes));
    classes.stream().filter(type -> !isEntity(type)).forEach(type -> registerBean(context, type));
    // If this fails, Spring closes the factory, which is the first bean.
    context.refresh();
    return new JpaApplication(context);
  }

  /** Returns the bean of {@code type}, or its proxy if it has a {@code @Transactional} method. */
  public <T> T getBean(Class<T> type) {
    return context.getBean(type);
  }

  @Override
  public void close() {
    context.close();
  }

  private static boolean isEntity(Class<?> type) {
    return type.isAnnotationPresent(Entity.class);
  }

  /** Each save loads the module again, so the frameworks must not choose a loader themselves. */
  private static ClassLoader getClassLoader(List<Class<?>> classes) {
    return classes.getFirst().getClassLoader();
  }

  /**
   * Starts Hibernate without Spring. The caller must close the result.
   *
   * @param classes at least one class. Those with {@code @Entity} are mapped.
   */
  public static EntityManagerFactory createEntityManagerFactory(
      DataSource dataSource, List<Class<?>> classes) {
    // Otherwise, Hibernate prints its start-up messages on every save.
    System.setProperty("org.jboss.logging.provider", "slf4j");
    HibernatePersistenceConfiguration configuration =
        new HibernatePersistenceConfiguration("directory");
    classes.stream().filter(JpaApplication::isEntity).forEach(configuration::managedClass);
    return configuration
        .property(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, dataSource)
        .property(AvailableSettings.CLASSLOADERS, List.of(getClassLoader(classes)))
        .property(AvailableSettings.XML_MAPPING_ENABLED, false)
        .property(AvailableSettings.SEQUENCE_INCREMENT_SIZE_MISMATCH_STRATEGY, "none")
        // Spring needs this mode to set the isolation level of a transaction.
        .property(AvailableSettings.CONNECTION_HANDLING, "DELAYED_ACQUISITION_AND_HOLD")
        .createEntityManagerFactory();
  }

  /** Registers the equivalent of {@code @EnableTransactionManagement} and a transaction manager. */
  private static void registerTransactionSupport(
      GenericApplicationContext context, EntityManagerFactory factory) {
    JpaTransactionManager manager = new JpaTransactionManager(factory);
    manager.setJpaDialect(new HibernateJpaDialect());
    TransactionInterceptor interceptor =
        new TransactionInterceptor(
            (TransactionManager) manager,
            new AnnotationTransactionAttributeSource(/* publicMethodsOnly= */ false));
    DefaultAdvisorAutoProxyCreator proxyCreator = new DefaultAdvisorAutoProxyCreator();
    proxyCreator.setProxyTargetClass(true);
    proxyCreator.setBeanClassLoader(Objects.requireNonNull(context.getClassLoader()));
    proxyCreator.setBeanFactory(context.getBeanFactory());

    context.registerBean(EntityManagerFactory.class, () -> factory);
    context.registerBean(
        EntityManager.class, () -> SharedEntityManagerCreator.createSharedEntityManager(factory));
    context.registerBean(PlatformTransactionManager.class, () -> manager);
    // A template has setters, so each bean gets its own.
    context.registerBean(
        TransactionTemplate.class,
        () -> new TransactionTemplate(manager),
        definition -> definition.setScope(BeanDefinition.SCOPE_PROTOTYPE));
    context.registerBean(Advisor.class, () -> new TransactionAttributeSourceAdvisor(interceptor));
    context.getBeanFactory().addBeanPostProcessor(proxyCreator);
  }

  private static <T> void registerBean(GenericApplicationContext context, Class<T> type) {
    Constructor<T> constructor = BeanUtils.getResolvableConstructor(type);
    context.registerBean(
        type,
        () -> BeanUtils.instantiateClass(constructor, resolveArguments(context, constructor)),
        definition -> definition.setDestroyMethodName(""));
  }

  /** Spring's autowiring would also supply its own beans, such as the system properties. */
  private static Object[] resolveArguments(
      GenericApplicationContext context, Constructor<?> constructor) {
    List<Class<?>> injectableTypes =
        List.of(
            EntityManager.class,
            EntityManagerFactory.class,
            TransactionTemplate.class,
            PlatformTransactionManager.class);
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : constructor.getParameterTypes()) {
      if (!injectableTypes.contains(type)) {
        throw new IllegalArgumentException(
            "The constructor of %s has a parameter of type %s, but only these types can be injected: %s."
                .formatted(
                    constructor.getDeclaringClass().getSimpleName(),
                    type.getSimpleName(),
                    injectableTypes.stream().map(Class::getSimpleName).toList()));
      }
      arguments.add(context.getBean(type));
    }
    return arguments.toArray();
  }
}
