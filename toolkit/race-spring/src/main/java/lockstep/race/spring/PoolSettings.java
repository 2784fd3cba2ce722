package lockstep.race.spring;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.UtilityElf;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import lockstep.race.db.SimulatedPool;
import lockstep.race.jdbc.ConnectionSource;

/** Applies the settings of an application's pool that can change the outcome of a race. */
final class PoolSettings {
  private static final int DEFAULT_POOL_SIZE = 10;
  private static final Pattern H2_MODE = Pattern.compile("(?i)^jdbc:h2:.*;MODE=(\\w+)");

  private final HikariDataSource pool;
  private final DataSource raceSource;

  private PoolSettings(HikariDataSource pool, DataSource raceSource) {
    this.pool = pool;
    this.raceSource = raceSource;
  }

  /** Returns connections of {@code raceSource} that behave like those of {@code original}. */
  static DataSource imitate(DataSource original, DataSource raceSource) {
    if (!(original instanceof HikariDataSource pool)) {
      return raceSource;
    }
    // Before version 6, a pool has no size until it starts.
    int size = pool.getMaximumPoolSize() < 1 ? DEFAULT_POOL_SIZE : pool.getMaximumPoolSize();
    PoolSettings settings = new PoolSettings(pool, raceSource);
    settings.setCompatibilityMode();
    return SimulatedPool.of(new ConnectionSource(settings::openConnection), size);
  }

  private Connection openConnection() throws SQLException {
    Connection connection = raceSource.getConnection();
    if (pool.getTransactionIsolation() != null) {
      connection.setTransactionIsolation(
          UtilityElf.getTransactionIsolation(pool.getTransactionIsolation()));
    }
    if (pool.getConnectionInitSql() != null) {
      execute(connection, pool.getConnectionInitSql());
    }
    if (!pool.isAutoCommit()) {
      connection.setAutoCommit(false);
    }
    return connection;
  }

  // The mode belongs to the database, so each schedule inherits it from the application's start.
  private void setCompatibilityMode() {
    Matcher mode = H2_MODE.matcher(String.valueOf(pool.getJdbcUrl()));
    if (mode.find()) {
      try (Connection connection = raceSource.getConnection()) {
        if (connection.getMetaData().getDatabaseProductName().equals("H2")) {
          execute(connection, "SET MODE " + mode.group(1));
        }
      } catch (SQLException e) {
        throw new IllegalStateException("Could not set the H2 mode " + mode.group(1) + ".", e);
      }
    }
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
