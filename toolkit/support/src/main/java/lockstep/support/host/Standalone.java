package lockstep.support.host;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.util.concurrent.CountDownLatch;
import lockstep.race.db.Database;
import lockstep.support.WebApplication;

/** Runs an application from its {@code main} method, for an IDE's run button and debugger. */
public final class Standalone {
  private Standalone() {}

  /** Serves the application with its sample data on a free port until the program is stopped. */
  public static void run(WebApplication application) {
    try (Database database = SampleData.of(application);
        WebHost host = WebHost.start(0)) {
      host.setDeployment(
          ApplicationDeployment.of(application, database.dataSource(), Clock.systemUTC()));
      System.out.printf(
          "Open one window for each user:%n  %s%n  %s%n",
          host.getUserUri("alice"), host.getUserUri("bob"));
      new CountDownLatch(1).await();
    } catch (IOException | SQLException e) {
      throw new IllegalStateException("The application could not start: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
