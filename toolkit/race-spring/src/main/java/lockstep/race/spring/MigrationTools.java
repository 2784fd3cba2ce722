package lockstep.race.spring;

import java.lang.reflect.Method;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.util.ReflectionUtils;

/**
 * Points Flyway and Liquibase at a race's database. They can have a URL or a user of their own, and
 * then use no data source bean. Reflection keeps both libraries optional.
 */
final class MigrationTools {
  private MigrationTools() {}

  /** Returns the bean to use instead of {@code bean}. */
  static Object redirect(Object bean, DataSource raceSource) {
    for (Class<?> type = bean.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals("liquibase.integration.spring.SpringLiquibase")) {
        PropertyAccessorFactory.forBeanPropertyAccess(bean)
            .setPropertyValue("dataSource", raceSource);
      } else if (type.getName().equals("org.flywaydb.core.Flyway")) {
        Object configuration = call(bean, "getConfiguration");
        Object builder = call(bean, "configure", call(configuration, "getClassLoader"));
        return call(
            call(call(builder, "configuration", configuration), "dataSource", raceSource), "load");
      }
    }
    return bean;
  }

  private static Object call(Object target, String methodName, Object... arguments) {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(methodName)
          && method.getParameterCount() == arguments.length
          && (arguments.length == 0 || method.getParameterTypes()[0].isInstance(arguments[0]))) {
        return Objects.requireNonNull(ReflectionUtils.invokeMethod(method, target, arguments));
      }
    }
    throw new IllegalStateException(
        "This version of Flyway is not supported: %s has no method %s."
            .formatted(target.getClass().getName(), methodName));
  }
}
