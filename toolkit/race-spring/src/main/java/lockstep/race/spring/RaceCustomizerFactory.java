package lockstep.race.spring;

import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextManager;

/** Keeps the application contexts of race tests away from the application's own database. */
final class RaceCustomizerFactory implements ContextCustomizerFactory {
  /** For the explorer's copy of a test class. Each data source gives it a context of its own. */
  private record ScheduledDatabaseCustomizer(DataSource dataSource) implements ContextCustomizer {
    @Override
    public void customizeContext(
        ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
      DataSourceRedirector.install(context, dataSource);
    }
  }

  /** For the context that Spring starts for JUnit's own instance, which no race test uses. */
  private record TemporaryDatabaseCustomizer(Schema schema) implements ContextCustomizer {
    @Override
    public void customizeContext(
        ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
      try {
        Database database = Database.create(schema);
        ((DefaultSingletonBeanRegistry) context.getBeanFactory())
            .registerDisposableBean(Database.class.getName(), database::close);
        DataSourceRedirector.install(context, database.dataSource());
      } catch (SQLException e) {
        throw new IllegalStateException("Could not create a temporary database.", e);
      }
    }
  }

  private static final ThreadLocal<@Nullable DataSource> SCHEDULED_SOURCE = new ThreadLocal<>();

  /** Returns a manager whose application context gets all connections from {@code dataSource}. */
  static TestContextManager createManager(Class<?> testClass, DataSource dataSource) {
    SCHEDULED_SOURCE.set(dataSource);
    try {
      return new TestContextManager(testClass);
    } finally {
      SCHEDULED_SOURCE.remove();
    }
  }

  /** Returns whether the current thread is in {@link #createManager}. */
  static boolean isCreatingManager() {
    return SCHEDULED_SOURCE.get() != null;
  }

  @Override
  public @Nullable ContextCustomizer createContextCustomizer(
      Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
    DataSource dataSource = SCHEDULED_SOURCE.get();
    if (dataSource != null) {
      return new ScheduledDatabaseCustomizer(dataSource);
    }
    return RaceMethods.hasOnlyRaceTests(testClass)
        ? new TemporaryDatabaseCustomizer(Schema.findBeside(testClass).orElse(new Schema("")))
        : null;
  }
}
