package lockstep.stage.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.stage.data.SqlLog.EntryKind;
import lockstep.stage.data.SqlLog.LogEntry;
import org.apache.commons.dbutils.QueryRunner;
import org.junit.jupiter.api.Test;

class SqlLogTest {
  private final SqlLog log = new SqlLog();

  @Test
  void limitsEntryCountAndTextLength() {
    for (int i = 0; i < 1000; i++) {
      log.addEntry("alice", EntryKind.STATEMENT, i + "x".repeat(5000));
    }

    assertThat(log.getEntries()).hasSize(SqlLog.MAX_ENTRIES);
    assertThat(log.getEntries().getLast().getText())
        .startsWith("999x")
        .hasSize(SqlLog.MAX_TEXT_LENGTH + 1);
  }

  @Test
  void distinguishesCommitFailureRollbackAndConnectionLeak() throws SQLException {
    try (Database db = Database.create(new Schema("CREATE TABLE t (id INT PRIMARY KEY)"))) {
      SqlRecorder recorder = new SqlRecorder(log);
      SqlRecorder.RequestRecording recording = recorder.startRecording("alice", "POST /");
      Connection connection = recorder.wrapDataSource(db.dataSource()).getConnection();
      connection.setAutoCommit(false);
      new QueryRunner().update(connection, "INSERT INTO t VALUES (1)");
      connection.commit();
      try {
        new QueryRunner().update(connection, "INSERT INTO t VALUES (1)");
      } catch (SQLException duplicate) {
        connection.rollback();
      }
      recording.finishRecording(409);
    }

    assertThat(log.getEntries())
        .extracting(LogEntry::getKind)
        .containsExactly(
            EntryKind.REQUEST,
            EntryKind.STATEMENT,
            EntryKind.COMMIT,
            EntryKind.FAILURE,
            EntryKind.ROLLBACK,
            EntryKind.FAILURE);
    assertThat(log.getEntries().getLast().getText()).contains("left a connection open");
  }

  @Test
  void batchShowsEachStatementWithItsRowCount() throws SQLException {
    try (Database db =
        Database.create(
            new Schema("CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (4), (4)"))) {
      SqlRecorder recorder = new SqlRecorder(log);
      SqlRecorder.RequestRecording recording = recorder.startRecording("alice", "POST /");
      new QueryRunner(recorder.wrapDataSource(db.dataSource()))
          .batch("DELETE FROM t WHERE id = ?", new Object[][] {{1}, {2}, {3}, {4}});
      recording.finishRecording(200);
    }

    assertThat(log.getEntries())
        .extracting(entry -> entry.getText() + ": " + entry.getOutcome())
        .containsExactly(
            "POST /: 200",
            "DELETE FROM t WHERE id = 1: 1 row",
            "DELETE FROM t WHERE id = 2: 0 rows",
            "DELETE FROM t WHERE id = 3: 0 rows",
            "DELETE FROM t WHERE id = 4: 2 rows",
            "batch of 4: rows [1, 0, 0, 2], committed");
  }

  @Test
  void undeployClosesLeakedConnectionButWaitsForActiveRequest() throws Exception {
    try (Database db = Database.create(new Schema("CREATE TABLE t (id INT PRIMARY KEY)"));
        ExecutorService earlierRequest = Executors.newSingleThreadExecutor()) {
      SqlRecorder recorder = new SqlRecorder(log);
      DataSource source = recorder.wrapDataSource(db.dataSource());
      Connection leaked = earlierRequest.submit(() -> source.getConnection()).get();
      recorder.registerRequestThread();
      Connection activeConnection = source.getConnection();

      recorder.undeployApplication();
      assertThat(leaked.isClosed()).isTrue();
      assertThat(activeConnection.isClosed()).isFalse();

      recorder.unregisterRequestThread(false);
      assertThat(activeConnection.isClosed()).isTrue();
    }
  }

  @Test
  void tokenizerPreservesTextAndIgnoresKeywordsInStringLiterals() {
    String sql = "update t2 SET name = 'O''Brien SELECT é', n = -7 WHERE x = 'cut sho";

    assertThat(SqlToken.tokenizeSql(sql).stream().map(SqlToken::text).collect(joining()))
        .isEqualTo(sql);
    assertThat(SqlToken.tokenizeSql(sql))
        .filteredOn(token -> token.cssClass().startsWith("keyword"))
        .extracting(SqlToken::text)
        .containsExactly("update", "SET", "WHERE");
  }
}
