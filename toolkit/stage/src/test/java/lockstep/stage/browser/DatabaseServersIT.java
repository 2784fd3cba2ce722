package lockstep.stage.browser;

import java.util.Objects;
import lockstep.race.db.DatabaseServer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the lecture server with {@code --db}. */
class DatabaseServersIT extends AbstractLectureBrowserTest {

  @ParameterizedTest
  @CsvSource({"LOCKSTEP_POSTGRESQL_URL, PostgreSQL", "LOCKSTEP_MARIADB_URL, MariaDB"})
  void runsApplicationRacesAndAnomaliesOnDatabaseServer(String variable, String productName)
      throws Exception {
    engine =
        DatabaseServer.connect(
            Objects.requireNonNull(System.getenv(variable), variable + " is not set"));
    startWithSolutions("3");
    assertText("#status", "solutions on " + productName);

    alice.clickControl("Edit", "Lovelace");
    bob.clickControl("Edit", "Lovelace");
    alice.fillField("Last name", "King").clickControl("Save");
    bob.fillField("Phone", "555-0199").clickControl("Save").assertText("Conflict");
    assertText("#tables .changed", "Lovelace King");
    resetData();
    alice.assertText("Ada Lovelace");

    selectRace("of two saves from the same version, one is rejected");
    pressStepperKeys("12");
    assertText("#actor-1", "waits for Alice");
    pressStepperKeys("1");
    assertText("#scheduler .steps", "0 rows");
    page.reload();
    assertText("#scheduler .steps", "0 rows");
    pressButton("← Back");
    assertText("#actor-1", "waits for Alice");
    showFailingSchedule();
    assertText("#scheduler .banner", "No failing schedule");

    selectTab("Anomalies");
    assertText("#anomalies h2 >> nth=0", productName);
    assertText("#anomalies .banner", "✗ lost update at READ COMMITTED");
    assertBothUpdatesVisible("#anomalies");
    page.locator("#G2_ITEM-SERIALIZABLE").click();
    assertText("#anomalies .banner", "✓ No write skew at SERIALIZABLE", "rolled back");
    page.reload();
    assertText("#anomalies .banner", "✓ No write skew at SERIALIZABLE");
    verifyLayout("anomalies-" + productName);
    page.locator("#OFFLINE-SERIALIZABLE").click();
    assertText("#anomalies .timeline", "is an exercise");
    assertNoText("#anomalies .timeline", "UPDATE");
  }
}
