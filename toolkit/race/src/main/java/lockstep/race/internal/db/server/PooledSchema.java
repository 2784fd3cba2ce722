package lockstep.race.internal.db.server;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.SqlExecutor;
import lockstep.race.jdbc.ConnectionSource;
import org.apache.commons.dbutils.DbUtils;

/** A schema on a server and its connection pool. Both are too slow to create for each schedule. */
final class PooledSchema {
  private static final int MAX_CONNECTIONS = 24;

  /** Schemas with equal keys are interchangeable. */
  record PoolKey(String ddl, boolean waitsIndefinitely) {}

  final String name;
  final PoolKey key;
  final Connection owner;
  final HikariDataSource pool;
  volatile SqlDialect.SchemaReset reset;

  PooledSchema(ServerAddress address, String name, PoolKey key) throws SQLException {
    this.name = name;
    this.key = key;
    owner = address.connect();
    try {
      SqlExecutor.executeScript(
          owner, address.dialect.getSessionSetupSql(name, /* waitsIndefinitely= */ false));
      owner.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      SqlExecutor.executeScript(owner, key.ddl);
      reset = address.dialect.captureInitialState(owner);
    } catch (SQLException e) {
      DbUtils.closeQuietly(owner);
      throw e;
    }
    HikariConfig config = new HikariConfig();
    config.setDataSource(
        new ConnectionSource(
            () -> {
              Connection connection = address.connect();
              SqlExecutor.executeScript(
                  connection, address.dialect.getSessionSetupSql(name, key.waitsIndefinitely));
              connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
              return connection;
            }));
    config.setMinimumIdle(0);
    config.setMaximumPoolSize(MAX_CONNECTIONS);
    // The pool would replace connections in the background, at unpredictable times.
    config.setMaxLifetime(0);
    config.setKeepaliveTime(0);
    pool = new HikariDataSource(config);
  }

  void disconnect() {
    pool.close();
    DbUtils.closeQuietly(owner);
  }
}
