package scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import lockstep.race.anomaly.Anomaly;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.DatabaseEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AnomaliesTest {
  private static final String COMMITTED = "PMP P4 G-single G2-item G2 offline";
  private static final String UNCOMMITTED = "G1a G1b G1c OTV " + COMMITTED;

  // What each engine allows, from the weakest level to the strongest.
  private static final Map<String, String[]> ALLOWED =
      Map.of(
          "H2",
          new String[] {UNCOMMITTED, COMMITTED, "G2-item G2 offline", "G2-item G2 offline"},
          "PostgreSQL",
          new String[] {COMMITTED, COMMITTED, "G2-item G2 offline", "offline"},
          "MariaDB",
          new String[] {UNCOMMITTED, COMMITTED, "P4 G2-item G2 offline", "offline"});

  @ParameterizedTest
  @EnumSource
  void eachLevelAllowsWhatItsEngineIsKnownTo(IsolationLevel isolation) {
    String engine = DatabaseEngine.fromSystemProperty().getProductName();

    String found =
        Arrays.stream(Anomaly.values())
            .filter(
                anomaly -> anomaly.explore(isolation, DatabaseEngine.fromSystemProperty()).occurs())
            .map(Anomaly::getCode)
            .collect(Collectors.joining(" "));

    assertThat(found).isEqualTo(ALLOWED.get(engine)[isolation.ordinal()]);
  }

  @Test
  void safeCellShowsAndExplainsRollback() {
    Anomaly.AnomalyResult result = exploreCell(Anomaly.P4, IsolationLevel.SERIALIZABLE);

    assertThat(result.searchSummary()).startsWith("all ");
    assertThat(result.timeline().toString()).contains("rolled back");
    assertThat(result.explanation()).containsPattern("rolled back (Alice|Bob)'s transaction");
  }

  @Test
  void safeCellExplainsLockWaitCommittedReadAndSnapshot() {
    assertThat(exploreCell(Anomaly.G0, IsolationLevel.READ_COMMITTED).explanation())
        .contains("A lock made Bob wait");
    assertThat(exploreCell(Anomaly.G1A, IsolationLevel.READ_COMMITTED).explanation())
        .contains("only committed data");
    assertThat(exploreCell(Anomaly.PMP, IsolationLevel.REPEATABLE_READ).explanation())
        .contains("the same snapshot");
  }

  @ParameterizedTest
  @EnumSource
  void lostUpdateAcrossRequestsHasNoTimeline(IsolationLevel isolation) {
    Anomaly.AnomalyResult result = exploreCell(Anomaly.OFFLINE, isolation);

    assertThat(result.explanation()).contains("one deposit is lost");
    assertThat(result.timeline().events()).isEmpty();
  }

  private static Anomaly.AnomalyResult exploreCell(Anomaly anomaly, IsolationLevel isolation) {
    return anomaly.explore(isolation, DatabaseEngine.fromSystemProperty());
  }
}
