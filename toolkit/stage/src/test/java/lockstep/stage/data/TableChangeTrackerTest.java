package lockstep.stage.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.stage.data.TableDiff.ChangeKind;
import lockstep.stage.data.TableDiff.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableChangeTrackerTest {
  private Database db;
  private TableChangeTracker tracker;

  @BeforeEach
  void createDatabase() throws SQLException {
    db =
        Database.create(
            new Schema(
                """
                CREATE TABLE keyed (id INT PRIMARY KEY, name VARCHAR(9));
                CREATE TABLE heap (n INT);
                INSERT INTO keyed VALUES (1, 'same'), (2, NULL), (3, 'gone');
                INSERT INTO heap VALUES (7)
                """));
    tracker = new TableChangeTracker(db.dataSource());
    tracker.refreshTables(List.of());
  }

  @AfterEach
  void closeDatabase() throws SQLException {
    db.close();
  }

  @Test
  void keepsDiffUntilNextChange() throws SQLException {
    db.runScript(
        "UPDATE keyed SET name = 'set' WHERE id = 2; DELETE FROM keyed WHERE id = 3; INSERT INTO keyed VALUES (4, 'new')");
    tracker.refreshTables(List.of());
    tracker.refreshTables(List.of());

    List<Row> rows = tracker.getDiffs().getLast().rows();
    assertThat(rows)
        .extracting(Row::change)
        .containsExactly(ChangeKind.NONE, ChangeKind.CHANGED, ChangeKind.ADDED, ChangeKind.REMOVED);
    assertThat(rows.get(1).cells().getFirst().previousValue()).isEmpty();
    assertThat(rows.get(1).cells().getLast().previousValue()).contains("NULL");
  }

  @Test
  void showsDuplicateRowsOfTableWithoutPrimaryKey() throws SQLException {
    db.execute("INSERT INTO heap VALUES (7)");
    tracker.refreshTables(List.of("heap"));

    assertThat(tracker.getDiffs().getFirst().rows())
        .extracting(Row::change)
        .containsExactly(ChangeKind.NONE, ChangeKind.ADDED);
  }

  @Test
  void truncatesTableAtMaxRows() throws SQLException {
    db.execute("INSERT INTO heap SELECT X FROM SYSTEM_RANGE(100, 999)");
    tracker.refreshTables(List.of("heap"));

    assertThat(tracker.getDiffs().getFirst().rows()).hasSize(DatabaseSnapshot.MAX_ROWS);
    assertThat(tracker.getDiffs().getFirst().truncated()).isTrue();
  }

  @Test
  void errorNamesMissingTable() {
    tracker.refreshTables(List.of("keyd"));

    assertThat(tracker.getError()).hasValueSatisfying(error -> assertThat(error).contains("keyd"));
  }
}
