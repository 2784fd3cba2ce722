package course.pessimistic;

import java.sql.SQLException;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.db.Database;
import lockstep.support.ManualClock;
import lockstep.support.host.SampleData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs the application with the solutions, with each user on a separate server. */
abstract class AbstractApplicationTest {
  final ManualClock clock = new ManualClock();
  Database db;
  WebTestClient alice;
  WebTestClient bob;

  @BeforeEach
  void startApplication() throws Exception {
    db = SampleData.of(new ParcelOffice());
    alice = createClient("alice");
    bob = createClient("bob");
  }

  @AfterEach
  void closeDatabase() throws SQLException {
    db.close();
  }

  WebTestClient createClient(String user) {
    return WebTestServer.serveOnCallerThread(new ParcelOffice(), db.dataSource(), clock)
        .createClient(user);
  }

  static WebPage openAda(WebTestClient user) {
    return user.openPage("/").findRow("Ada").clickControl("Edit");
  }

  static WebPage lockArea(WebTestClient user) {
    return user.openPage("/areas/new").clickControl("Lock area");
  }

  static WebPage startEditing(WebTestClient user) {
    return user.openPage("/versions").findRow("Subdivision").clickControl("Start editing");
  }
}
