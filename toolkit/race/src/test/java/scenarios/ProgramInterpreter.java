package scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Schema;
import lockstep.race.internal.search.GeneratedProgram;
import lockstep.race.internal.search.GeneratedProgram.ActorProgram;
import lockstep.race.internal.search.GeneratedProgram.Ending;

/** Runs the current {@link GeneratedProgram}, and records all that its actors observed. */
public final class ProgramInterpreter {
  private final int[] elements = new int[2];
  private final Map<String, Integer> owners = new HashMap<>();
  private final Lock lock = new ReentrantLock();
  private int counter;
  private int guardedValue;

  void declareProgram(Race race) {
    GeneratedProgram program = GeneratedProgram.CURRENT.get();
    race.schema(new Schema(program.ddl()));
    List<Actor<String>> actors = new ArrayList<>();
    for (ActorProgram actor : program.actors()) {
      int number = actors.size() + 1;
      actors.add(race.actor("actor " + number, () -> runActor(race.dataSource(), actor, number)));
    }
    race.check(
        db -> {
          StringJoiner outcome = new StringJoiner(" | ");
          actors.forEach(actor -> outcome.add(actor.result()));
          for (String table : program.tables()) {
            outcome.add(db.rows("SELECT * FROM " + table).toString());
          }
          GeneratedProgram.OUTCOMES.add(
              outcome + " " + List.of(counter, guardedValue, owners, Arrays.toString(elements)));
        });
  }

  private String runActor(DataSource source, ActorProgram program, int number) throws Exception {
    StringJoiner results = new StringJoiner(", ");
    try (Connection connection = source.getConnection()) {
      connection.setTransactionIsolation(1 << program.isolation().ordinal());
      connection.setAutoCommit(program.ending() == Ending.AUTO_COMMIT);
      try {
        for (String operation : program.operations()) {
          results.add(String.valueOf(runOperation(connection, operation, number)));
        }
        if (program.ending() == Ending.COMMIT) {
          connection.commit();
        }
      } catch (SQLException e) {
        // A statement that is not valid on this engine would make the comparison trivial.
        assertThat(e.getSQLState()).as("%s", e).doesNotStartWith("42");
        results.add(e.getSQLState());
      }
    }
    return results.toString();
  }

  private Object runOperation(Connection connection, String operation, int number)
      throws Exception {
    return switch (operation) {
      case "increment" -> counter++;
      case "read" -> counter;
      case "store" -> elements[number % 2] = number;
      case "load" -> elements[0];
      case "claim" -> owners.containsKey("key") || owners.put("key", number) != null;
      case "synchronized" -> appendSynchronized(number);
      case "try lock" -> tryLock();
      default -> runSql(connection, operation);
    };
  }

  private synchronized int appendSynchronized(int digit) {
    guardedValue = guardedValue * 10 + digit;
    return guardedValue;
  }

  private boolean tryLock() throws InterruptedException {
    boolean isLocked = lock.tryLock(1, TimeUnit.HOURS);
    if (isLocked) {
      lock.unlock();
    }
    return isLocked;
  }

  private static Object runSql(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return statement.getUpdateCount();
      }
      List<String> values = new ArrayList<>();
      for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
