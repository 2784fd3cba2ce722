package course.jpa;

import java.time.Clock;
import java.util.List;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;
import org.jspecify.annotations.Nullable;

/** The web application: people, their addresses, budgets and an office, stored by Hibernate. */
public final class JpaDirectory implements WebApplication, AutoCloseable {
  private static final List<Class<?>> CLASSES =
      List.of(
          Person.class,
          Address.class,
          Budget.class,
          Office.class,
          OfficeEditor.class,
          PersonEditor.class,
          DepartmentRenamer.class,
          AddressEditor.class,
          PersonAddresses.class,
          BudgetTransfers.class,
          BudgetSpending.class);

  private @Nullable JpaApplication application;

  public static void main(String[] args) {
    Standalone.run(new JpaDirectory());
  }

  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    application = JpaApplication.start(dataSource, CLASSES);
    new PeopleController(application).addRoutes(routes);
    new AddressController(application).addRoutes(routes);
    new ResourceController(application).addRoutes(routes);
  }

  @Override
  public List<String> tables() {
    return List.of("person", "address", "budget", "office");
  }

  @Override
  public void close() {
    if (application != null) {
      application.close();
    }
  }
}
