package course.optimistic;

import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;

/** The web application. Run it and open both URLs that it prints to act as two users. */
public final class Directory implements WebApplication {
  private final ConflictView conflictView;

  public Directory() {
    this(new MergeScreen());
  }

  Directory(ConflictView conflictView) {
    this.conflictView = conflictView;
  }

  public static void main(String[] args) {
    Standalone.run(new Directory());
  }

  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    routes.filter(new InvalidInputFilter());
    routes.filter(createTransactionFilter(dataSource, clock));
    routes.filter(new RepeatedSaveFilter());
    routes.get("/", PeoplePages::listPeople);
    routes.get("/add", PeoplePages::showAddForm);
    routes.post("/add", PeoplePages::addPerson);
    routes.servlet("/edit", new EditServlet(conflictView));
    routes.servlet("/delete", new DeleteServlet());
    routes.get("/phones", PhonePages::showPhones);
    routes.post("/phones", PhonePages::updatePhones);
    routes.post("/phones/normalize", PhonePages::normalizePhones);
    routes.get("/addresses", AddressPages::showAddresses);
    routes.post("/addresses", AddressPages::updateAddress);
    routes.servlet("/api/person", new PersonResource());
  }

  @Override
  public List<String> tables() {
    return List.of("person", "address");
  }

  @Override
  public List<Duration> clockSteps() {
    return List.of(Duration.ofSeconds(1), Duration.ofMinutes(10));
  }

  private static Filter createTransactionFilter(DataSource dataSource, Clock clock) {
    return (request, response, chain) -> {
      Stamp stamp = new Stamp(((HttpServletRequest) request).getRemoteUser(), clock.instant());
      try (Transaction transaction = Transaction.begin(dataSource, stamp)) {
        chain.doFilter(request, response);
        transaction.commit();
      } catch (SQLException e) {
        throw new ServletException(e);
      }
    };
  }
}
