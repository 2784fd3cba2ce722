package lockstep.race.internal.db;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A thread whose waits for a simulated connection pool are scheduled. */
public interface PoolClient {
  /** Waits until {@code pool} has a free connection, and opens it on {@code target}. */
  Connection borrowConnection(Object pool, int maxConnections, DataSource target)
      throws SQLException;
}
