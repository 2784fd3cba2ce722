package course.sign;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebTestServer;
import lockstep.race.db.Database;

@Exercise
class LabelTest {
  @Check(step = 1, name = "the label shows the name")
  void text(Database db) throws Exception {
    WebTestServer site = WebTestServer.serveOnCallerThread(new Sign(), db.dataSource());
    assertThat(site.createClient("alice").openPage("/").getText()).contains("Welcome, Ada");
  }
}
