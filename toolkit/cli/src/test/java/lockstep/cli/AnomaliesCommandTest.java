package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnomaliesCommandTest {
  @TempDir Path root;

  @Test
  void rowHasOneCellPerIsolationLevelWithin80Columns() {
    String table = CommandResult.runCommand(root, "anomalies", "lost-update").assertSuccess();

    assertThat(table).containsPattern("P4 +lost update +occurs +occurs +- +-");
    assertThat(table)
        .containsPattern("P4 +A and B read and then write")
        .containsPattern("- +No schedule")
        .doesNotContain("G0");
    assertThat(table.lines()).allMatch(line -> line.length() <= 80);
  }

  @Test
  void jsonHasTheDocumentedFields() throws IOException {
    ObjectMapper json = new ObjectMapper();

    assertThat(
            json.readTree(
                CommandResult.runCommand(root, "anomalies", "p4", "READ_COMMITTED", "--json")
                    .assertSuccess()))
        .isEqualTo(
            json.readTree(
                "[{\"isolation\":\"READ_COMMITTED\",\"anomaly\":\"P4\",\"occurs\":true}]"));
  }

  @Test
  void cellShowsTimelineWhetherOrNotAnomalyOccurs() {
    assertThat(
            CommandResult.runCommand(root, "anomalies", "P4", "read", "committed").assertSuccess())
        .containsSubsequence("UPDATE account", "It occurs.", "one deposit is lost");
    assertThat(CommandResult.runCommand(root, "anomalies", "P4", "serializable").assertSuccess())
        .containsSubsequence("rolled back", "It does not occur.", "detected the conflict");
  }

  @Test
  void offlineCellDoesNotRevealItsSchedule() {
    assertThat(
            CommandResult.runCommand(root, "anomalies", "offline", "serializable").assertSuccess())
        .contains("is an exercise", "It occurs.")
        .doesNotContain("SELECT", "UPDATE", "COMMIT");
  }

  @Test
  void unknownNameErrorListsValidNames() {
    assertThat(CommandResult.runCommand(root, "anomalies", "P5").assertError())
        .contains("'P5'", "G0, G1a");
    assertThat(CommandResult.runCommand(root, "anomalies", "P4", "strict").assertError())
        .contains("SERIALIZABLE");
  }
}
