package lockstep.race.db;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.Race;
import lockstep.race.internal.db.PoolClient;
import lockstep.race.jdbc.ConnectionSource;

/**
 * A connection pool of a fixed size, without threads or timeouts. Unlike a real pool, it can be
 * created in {@link Race#startOnce}, because it keeps no connection open.
 */
public final class SimulatedPool {
  private final DataSource target;
  private final int maxConnections;

  private SimulatedPool(DataSource target, int maxConnections) {
    this.target = target;
    this.maxConnections = maxConnections;
  }

  /**
   * Returns a data source on which an actor waits while actors hold {@code maxConnections}
   * connections.
   *
   * @throws IllegalArgumentException if {@code maxConnections} is less than 1
   */
  public static DataSource of(DataSource target, int maxConnections) {
    if (maxConnections < 1) {
      throw new IllegalArgumentException(
          "maxConnections must be at least 1, but was " + maxConnections + ".");
    }
    return new ConnectionSource(new SimulatedPool(target, maxConnections)::openConnection);
  }

  private Connection openConnection() throws SQLException {
    return Thread.currentThread() instanceof PoolClient client
        ? client.borrowConnection(this, maxConnections, target)
        : target.getConnection();
  }
}
