package lockstep.race.internal.db;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** All that differs between database servers. On MariaDB, "schema" means a database. */
public interface SqlDialect {
  /** Restores the initial rows and counters of a schema. */
  @FunctionalInterface
  interface SchemaReset {
    void run() throws SQLException;
  }

  /** Returns a new name for a temporary table that holds initial rows. */
  static String createSeedTableName() {
    return "lockstep_seed_" + UUID.randomUUID().toString().substring(24);
  }

  /** Returns the subprotocol of its JDBC URLs, such as {@code postgresql}. */
  String getId();

  String getProductName();

  Driver createDriver();

  /** Returns the GRANT statement that avoids {@code error}, if a privilege is missing. */
  Optional<String> findMissingGrant(SQLException error);

  String getCreateSchemaSql(String name);

  /** Terminates the sessions that use the schema, and drops it with its contents. */
  void dropSchema(Connection admin, String name) throws SQLException;

  /** Returns the SQL that selects the schema and sets the lock timeout of a session. */
  String getSessionSetupSql(String schemaName, boolean waitsIndefinitely);

  /** Translates standard DDL into this server's syntax. */
  String translateDdl(String ddl);

  String getSetNextIdSql(String table, long id);

  /** Saves the current rows and counters of the owner's schema. */
  SchemaReset captureInitialState(Connection owner) throws SQLException;

  SchemaCatalog readCatalog(Connection owner) throws SQLException;

  long getSessionId(Connection connection) throws SQLException;

  /** Returns what {@code sessionId} waits for. Only {@code peerSessionIds} can block it. */
  Optional<LockWait> findLockWait(Connection admin, long sessionId, Set<Long> peerSessionIds)
      throws SQLException;

  /** Cancels the statement that the connection is executing. */
  void cancelStatement(Connection connection) throws SQLException;
}
