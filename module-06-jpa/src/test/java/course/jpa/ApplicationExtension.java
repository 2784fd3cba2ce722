package course.jpa;

import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.StoreScope;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Resolves a {@link TestApplication} parameter, and adds its SQL to the message of a failure. */
final class ApplicationExtension implements ParameterResolver, TestExecutionExceptionHandler {
  private static final Namespace NAMESPACE = Namespace.create(ApplicationExtension.class);

  /** The application of one test class, whose connections go to the current check's database. */
  private static final class SharedApplication implements AutoCloseable {
    private volatile DataSource currentDataSource;
    private final JpaApplication application;

    SharedApplication(Class<?> testClass, DataSource firstDataSource) {
      currentDataSource = firstDataSource;
      application =
          TestApplication.startApplication(
              testClass, new ConnectionSource(() -> currentDataSource.getConnection()));
    }

    @Override
    public void close() {
      application.close();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == TestApplication.class;
  }

  // JUnit closes the values in a store: the database after the check, and the application at the
  // end.
  @Override
  public TestApplication resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> testClass = context.getRequiredTestClass();
    try {
      Database db = Database.create(Schema.beside(testClass));
      context.getStore(NAMESPACE).put(Database.class, db);
      SharedApplication shared =
          context
              .getStore(StoreScope.LAUNCHER_SESSION, NAMESPACE)
              .getOrComputeIfAbsent(
                  testClass,
                  key -> new SharedApplication(key, db.dataSource()),
                  SharedApplication.class);
      JdbcRecorder recorder = new JdbcRecorder();
      context.getStore(NAMESPACE).put(JdbcRecorder.class, recorder);
      shared.currentDataSource = Interceptor.around(db.dataSource(), recorder);
      TestApplication app = new TestApplication(shared.application, recorder);
      app.setUp(db);
      return app;
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot create the database: " + e.getMessage(), e);
    }
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    JdbcRecorder recorder = context.getStore(NAMESPACE).get(JdbcRecorder.class, JdbcRecorder.class);
    if (recorder == null || !(failure instanceof AssertionError)) {
      throw failure;
    }
    AssertionError withSql =
        new AssertionError(failure.getMessage() + "\n\n" + recorder.formatCalls());
    withSql.setStackTrace(failure.getStackTrace());
    throw withSql;
  }
}
