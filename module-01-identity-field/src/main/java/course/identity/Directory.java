package course.identity;

import java.time.Clock;
import java.util.List;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;
import lockstep.support.page.Page;

/** The web application, which calls your exercise code. No exercise needs you to read it. */
public final class Directory implements WebApplication {
  /** The width of the columns for names, rooms and logins. */
  static final int MAX_NAME_LENGTH = 40;

  /** The width of the columns for full names and streets. */
  static final int MAX_TEXT_LENGTH = 80;

  public static void main(String[] args) {
    Standalone.run(new Directory());
  }

  @Override
  public void install(Routes routes, DataSource database, Clock clock) {
    new PeoplePages(database).registerRoutes(routes);
    new AccountPages(database).registerRoutes(routes);
    new AddressPages(database).registerRoutes(routes);
    new IdPages(database).registerRoutes(routes);
  }

  @Override
  public List<String> tables() {
    return List.of("person", "account", "address", "id_counter");
  }

  static Page createPage(String title) {
    return new Page(title)
        .link("People", "/")
        .link("Accounts", "/accounts")
        .link("Addresses", "/addresses")
        .link("Ids", "/ids");
  }
}
