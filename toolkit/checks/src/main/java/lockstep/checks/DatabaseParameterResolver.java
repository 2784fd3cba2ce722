package lockstep.checks;

import java.sql.SQLException;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Resolves a {@link Database} parameter. A check and its {@code @BeforeEach} methods share one new
 * database.
 */
final class DatabaseParameterResolver implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(DatabaseParameterResolver.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Database.class;
  }

  // JUnit closes the values in the store when the check ends.
  @Override
  public Database resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(context.getRequiredTestClass(), this::createDatabase, Database.class);
  }

  private Database createDatabase(Class<?> testClass) {
    try {
      return Database.create(Schema.beside(testClass));
    } catch (SQLException e) {
      throw new IllegalStateException(
          "Could not create the tables for " + testClass.getName() + ": " + e.getMessage(), e);
    }
  }
}
