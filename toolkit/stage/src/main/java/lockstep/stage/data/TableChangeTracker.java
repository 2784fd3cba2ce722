package lockstep.stage.data;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** Tracks changes to the tables of one database. A diff is kept until the next change. */
public final class TableChangeTracker {
  private final DataSource dataSource;
  private DatabaseSnapshot previous = new DatabaseSnapshot(List.of());
  private DatabaseSnapshot current = previous;
  private Optional<String> error = Optional.empty();

  public TableChangeTracker(DataSource dataSource) {
    this.dataSource = dataSource;
  }

  /** Takes a new snapshot of {@code tableNames}, or of all tables if the list is empty. */
  public synchronized void refreshTables(List<String> tableNames) {
    try {
      DatabaseSnapshot next = DatabaseSnapshot.of(dataSource, tableNames);
      if (!next.equals(current)) {
        previous = current;
        current = next;
      }
      error = Optional.empty();
    } catch (SQLException e) {
      error = Optional.of("The tables could not be read. " + e.getMessage());
    }
  }

  public synchronized List<TableDiff> getDiffs() {
    return TableDiff.computeDiff(previous, current);
  }

  /** Returns the error message of the last refresh, or empty if it succeeded. */
  public synchronized Optional<String> getError() {
    return error;
  }
}
