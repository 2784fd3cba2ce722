package course.rdg;

import java.time.Clock;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;

/** The web application. Start it with {@link #main} or with {@code ./lockstep lecture 02}. */
public final class Directory implements WebApplication {

  public static void main(String[] args) {
    Standalone.run(new Directory());
  }

  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    routes.filter(new ConnectionFilter(dataSource));

    routes.get("/", QueryHandlers::listPeople);
    routes.get("/search", QueryHandlers::showSearchForm);
    routes.post("/search", QueryHandlers::searchByLastName);
    routes.post("/search/first-name", QueryHandlers::searchByFirstName);
    routes.post("/search/phone", QueryHandlers::searchByPhone);
    routes.get("/phones", QueryHandlers::showPhoneList);

    routes.get("/add", EditHandlers::showAddForm);
    routes.post("/add", EditHandlers::addPerson);
    routes.get("/edit", EditHandlers::showEditForm);
    routes.post("/edit", EditHandlers::updatePerson);
    routes.post("/delete", EditHandlers::deletePerson);
  }
}
