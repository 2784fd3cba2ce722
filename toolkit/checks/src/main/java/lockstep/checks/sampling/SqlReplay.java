package lockstep.checks.sampling;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.anomaly.IsolationLevel;
import lockstep.race.db.Schema;
import lockstep.race.timeline.Timeline.Event;

/** A race whose actors execute the SQL text of a timeline, as a reader of that timeline would. */
record SqlReplay(Schema schema, SqlTimeline original, IsolationLevel isolation) {
  private static final String BATCH_PREFIX = "batch of \\d+: ";

  Scenario toScenario() {
    return Scenario.of(
        "replay",
        race -> {
          race.schema(schema);
          List<String> actors = original.timeline().actors();
          for (int index = 0; index < actors.size(); index++) {
            List<Event> steps = original.getSteps(index);
            race.actor(actors.get(index), () -> executeSteps(race, steps));
          }
        });
  }

  private void executeSteps(Race race, List<Event> steps) throws SQLException {
    try (Connection connection = race.dataSource().getConnection()) {
      connection.setTransactionIsolation(isolation.getJdbcLevel());
      Savepoint savepoint = null;
      for (Event step : steps) {
        if (step.text().equals("ROLLBACK TO SAVEPOINT") && savepoint != null) {
          connection.rollback(savepoint);
        } else if (step.text().equals("COMMIT")) {
          connection.commit();
        } else if (step.text().equals("ROLLBACK")) {
          connection.rollback();
        } else if (SqlTimeline.isQuery(step) || SqlTimeline.isWrite(step)) {
          connection.setAutoCommit(original.isAutoCommit(step));
          savepoint = connection.getAutoCommit() ? null : connection.setSavepoint();
          executeStatement(connection, step);
        } else if (SqlTimeline.isTransactionEnd(step)) {
          // The code ended its transaction implicitly, for example by closing the connection.
          throw new SQLException("Cannot replay the step '" + step.text() + "'.");
        } else {
          race.step(step.text());
        }
      }
    }
  }

  private void executeStatement(Connection connection, Event step) {
    try (Statement statement = connection.createStatement()) {
      if (SqlTimeline.isQuery(step)) {
        readAllRows(statement.executeQuery(step.text()));
      } else if (step.text().matches(BATCH_PREFIX + ".*")) {
        for (String entry : step.text().replaceFirst(BATCH_PREFIX, "").split("; ", -1)) {
          statement.addBatch(entry);
        }
        statement.executeBatch();
      } else {
        statement.executeUpdate(step.text(), Statement.RETURN_GENERATED_KEYS);
        if (original.findCompletion(step).outcome().matches(".*\\bkey \\d.*")) {
          readAllRows(statement.getGeneratedKeys());
        }
      }
    } catch (SQLException recordedInTimeline) {
      // The original actor also continued with its next step.
    }
  }

  /** A timeline shows only the rows that an actor has read. */
  private static void readAllRows(ResultSet rows) throws SQLException {
    try (rows) {
      boolean hasRow = true;
      while (hasRow) {
        hasRow = rows.next();
      }
    }
  }
}
