package scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import lockstep.race.anomaly.Anomaly;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Uses the default setting of MariaDB 11.6.2 and later. Needs {@code .ci/with-databases}. */
class MariaDbSnapshotIsolationIT {
  @BeforeEach
  void enableSnapshotIsolation() {
    String url =
        Objects.requireNonNull(
            System.getenv("LOCKSTEP_MARIADB_URL"), "LOCKSTEP_MARIADB_URL is not set");
    System.setProperty(
        DatabaseServer.URL_PROPERTY, url + "&sessionVariables=innodb_snapshot_isolation=ON");
  }

  @AfterEach
  void clearDatabaseUrl() {
    System.clearProperty(DatabaseServer.URL_PROPERTY);
  }

  @Test
  void repeatableReadPreventsLostUpdateWithWriteConflict() {
    assertThat(findAnomalies(IsolationLevel.REPEATABLE_READ))
        .containsExactly(Anomaly.G2_ITEM, Anomaly.G2, Anomaly.OFFLINE);
    assertThat(
            Anomaly.P4
                .explore(IsolationLevel.REPEATABLE_READ, DatabaseEngine.fromSystemProperty())
                .timeline()
                .toString())
        .contains("rolled back");
  }

  @Test
  void serializableAllowsOnlyLostUpdateAcrossRequests() {
    assertThat(findAnomalies(IsolationLevel.SERIALIZABLE)).containsExactly(Anomaly.OFFLINE);
  }

  private static List<Anomaly> findAnomalies(IsolationLevel isolation) {
    return Arrays.stream(Anomaly.values())
        .filter(anomaly -> anomaly.explore(isolation, DatabaseEngine.fromSystemProperty()).occurs())
        .toList();
  }
}
