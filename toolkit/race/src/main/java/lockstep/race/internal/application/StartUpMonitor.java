package lockstep.race.internal.application;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import lockstep.race.internal.dependency.ReadOnlyQueries;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import org.jspecify.annotations.Nullable;

/** Observes what an application does to the database while it starts. */
final class StartUpMonitor implements Interceptor {
  private final List<Connection> connections = new CopyOnWriteArrayList<>();
  private volatile boolean hasWritten;

  @Override
  public @Nullable Object intercept(JdbcCall call) throws SQLException {
    Object result = call.proceed();
    if (result instanceof Connection connection) {
      connections.add(connection);
    } else if (call.kind() == CallKind.EXECUTE && !hasWritten) {
      hasWritten =
          !call.hasReturnedRows()
              || !call.getStatements().stream().allMatch(ReadOnlyQueries::isReadOnly);
    }
    return result;
  }

  /** Returns whether a statement may have changed the schema, a row or a sequence. */
  boolean hasWritten() {
    return hasWritten;
  }

  void requireClosedConnections() throws SQLException {
    for (Connection connection : connections) {
      if (!connection.isClosed()) {
        throw new IllegalStateException(
            "A connection is still open after race.startOnce(...), but each schedule has a new database. For a connection pool, use SimulatedPool.of(dataSource, size), or create the pool for each schedule with race.closeAfterSchedule(...).");
      }
    }
  }
}
