package lockstep.race.internal.db.mariadb;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lockstep.race.internal.db.CatalogReader;
import lockstep.race.internal.db.LockWait;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.SqlExecutor;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/** MariaDB with InnoDB tables. */
public final class MariaDbDialect implements SqlDialect {
  private static final int NO_ACCESS_TO_DATABASE = 1044;
  private static final int NO_GLOBAL_PRIVILEGE = 1227;
  private static final int NO_SUCH_SESSION = 1094;

  private static final String TABLES =
      """
      SELECT CONCAT('`', table_name, '`') FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_type = '%s'
      """;
  private static final String COUNTERS =
      """
      SELECT CONCAT('ALTER TABLE `', table_name, '` AUTO_INCREMENT = ', auto_increment)
      FROM information_schema.tables WHERE table_schema = DATABASE() AND auto_increment IS NOT NULL
      """;

  private static final String CUSTOM_LOGIC_QUERY =
      """
      SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = DATABASE()
      UNION ALL SELECT routine_name FROM information_schema.routines
        WHERE routine_schema = DATABASE()
      UNION ALL SELECT column_name FROM information_schema.columns
        WHERE table_schema = DATABASE() AND extra LIKE '%on update%'
      UNION ALL SELECT table_name FROM information_schema.tables
        WHERE table_schema = DATABASE() AND engine <> 'InnoDB'
      """;

  @Override
  public String getId() {
    return "mariadb";
  }

  @Override
  public String getProductName() {
    return "MariaDB";
  }

  @Override
  public Driver createDriver() {
    return new org.mariadb.jdbc.Driver();
  }

  @Override
  public Optional<String> findMissingGrant(SQLException error) {
    return List.of(NO_ACCESS_TO_DATABASE, NO_GLOBAL_PRIVILEGE).contains(error.getErrorCode())
        ? Optional.of("GRANT ALL ON `lockstep\\_%`.* TO user; GRANT PROCESS ON *.* TO user")
        : Optional.empty();
  }

  @Override
  public SchemaCatalog readCatalog(Connection owner) throws SQLException {
    return CatalogReader.read(
        owner,
        SchemaCatalog.StorageModel.INNO_DB,
        CUSTOM_LOGIC_QUERY,
        "SELECT check_clause FROM information_schema.check_constraints"
            + " WHERE constraint_schema = DATABASE()");
  }

  // As on the other engines, letter case and trailing spaces are significant.
  @Override
  public String getCreateSchemaSql(String name) {
    return "CREATE DATABASE " + name + " CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin";
  }

  @Override
  public void dropSchema(Connection admin, String name) throws SQLException {
    String sessions = "SELECT id FROM information_schema.processlist WHERE db = '" + name + "'";
    for (String session : SqlExecutor.queryStrings(admin, sessions)) {
      try {
        SqlExecutor.executeScript(admin, "KILL " + session);
      } catch (SQLException e) {
        if (e.getErrorCode() != NO_SUCH_SESSION) {
          throw e;
        }
      }
    }
    SqlExecutor.executeScript(admin, "DROP DATABASE IF EXISTS " + name);
  }

  @Override
  public String getSessionSetupSql(String schemaName, boolean waitsIndefinitely) {
    return "USE %s; SET default_storage_engine = InnoDB, innodb_lock_wait_timeout = %d"
        .formatted(schemaName, waitsIndefinitely ? 100_000_000 : 2);
  }

  @Override
  public String translateDdl(String ddl) {
    return ddl.replaceAll(
        "(?i)GENERATED\\s+(BY\\s+DEFAULT|ALWAYS)\\s+AS\\s+IDENTITY", "AUTO_INCREMENT");
  }

  @Override
  public String getSetNextIdSql(String table, long id) {
    return "ALTER TABLE " + table + " AUTO_INCREMENT = " + id;
  }

  // Deleted rows stay in the indexes until purged, and would cause random lock waits.
  @Override
  public SchemaReset captureInitialState(Connection owner) throws SQLException {
    List<String> resetStatements = new ArrayList<>(List.of("SET foreign_key_checks = 0"));
    for (String table : SqlExecutor.queryStrings(owner, TABLES.formatted("BASE TABLE"))) {
      String seed = SqlDialect.createSeedTableName();
      SqlExecutor.executeScript(
          owner, "CREATE TEMPORARY TABLE " + seed + " AS SELECT * FROM " + table);
      resetStatements.add(
          "TRUNCATE %s; INSERT INTO %s SELECT * FROM %s".formatted(table, table, seed));
    }
    for (String sequence : SqlExecutor.queryStrings(owner, TABLES.formatted("SEQUENCE"))) {
      String next =
          SqlExecutor.queryStrings(owner, "SELECT next_not_cached_value FROM " + sequence)
              .getFirst();
      resetStatements.add("ALTER SEQUENCE " + sequence + " RESTART WITH " + next);
    }
    SqlExecutor.queryStrings(owner, COUNTERS).stream()
        .filter(sql -> !sql.endsWith("= 1"))
        .forEach(resetStatements::add);
    resetStatements.add("SET foreign_key_checks = 1");
    return () -> SqlExecutor.executeScript(owner, String.join(";", resetStatements));
  }

  @Override
  public long getSessionId(Connection connection) throws SQLException {
    return connection.unwrap(org.mariadb.jdbc.Connection.class).getThreadId();
  }

  // The tables in information_schema would name the blocker, but they lag by 100 ms.
  @Override
  public Optional<LockWait> findLockWait(Connection admin, long session, Set<Long> peers)
      throws SQLException {
    String status =
        SqlExecutor.RUNNER.query(
            admin, "SHOW ENGINE INNODB STATUS", new ScalarHandler<String>("Status"));
    InnoDbStatus locks = InnoDbStatus.parse(status);
    if (!locks.waiting().contains(session)) {
      return Optional.empty();
    }
    Set<Long> candidates = new HashSet<>(locks.holding());
    candidates.retainAll(peers);
    candidates.remove(session);
    return Optional.of(
        candidates.size() == 1
            ? new LockWait.BlockedBy(candidates.iterator().next())
            : new LockWait.BlockedByUnknown());
  }

  @Override
  public void cancelStatement(Connection connection) throws SQLException {
    connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
  }
}
