package course.pessimistic;

import course.pessimistic.locks.ConflictReportingLockManager;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.ReadWriteLockManager;
import course.pessimistic.locks.ValidatingLockManager;
import course.pessimistic.people.FormLocks;
import course.pessimistic.web.AreaPages;
import course.pessimistic.web.LecturePanels;
import course.pessimistic.web.MapRouter;
import course.pessimistic.web.PeoplePages;
import course.pessimistic.web.StatePages;
import course.pessimistic.web.TablePages;
import course.pessimistic.web.VersionPages;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;
import lockstep.support.page.Link;
import lockstep.support.page.Templates;

/** The module's web application: the directory of people, and a parcel map. */
public final class ParcelOffice implements WebApplication {
  /** How long a person's form stays locked unless its lease is renewed. */
  public static final Duration LEASE = Duration.ofMinutes(10);

  public static void main(String[] args) {
    Standalone.run(new ParcelOffice());
  }

  @Override
  public void install(Routes routes, DataSource database, Clock clock) {
    Templates templates = Templates.beside(ParcelOffice.class);
    new PeoplePages(database, new FormLocks(database, clock, LEASE), clock, templates)
        .install(routes);

    Locks locks =
        new Locks(
            database,
            new ConflictReportingLockManager(
                database, new ValidatingLockManager(database, new ReadWriteLockManager(database))));
    MapRouter router = new MapRouter(routes, database);
    router.install();
    new TablePages(router, database, locks).install();
    new AreaPages(router, database, locks).install();
    new VersionPages(router, database, locks).install();
    new StatePages(router, database, locks).install();
    new LecturePanels(database, locks, templates).install(routes);
  }

  @Override
  public List<String> tables() {
    return List.of(
        "form_locks",
        "table_locks",
        "layer_locks",
        "object_locks",
        "state_locks",
        "person",
        "layers",
        "features",
        "versions",
        "states");
  }

  @Override
  public List<Link> panels() {
    return List.of(new Link("Map", "/map"), new Link("Processes", "/processes"));
  }

  @Override
  public List<Duration> clockSteps() {
    return List.of(LEASE.dividedBy(2));
  }
}
