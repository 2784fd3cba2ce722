package lockstep.race.internal.db.postgresql;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lockstep.race.internal.db.CatalogReader;
import lockstep.race.internal.db.LockWait;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.SqlExecutor;
import org.apache.commons.dbutils.handlers.ScalarHandler;
import org.postgresql.PGConnection;

/** PostgreSQL, on which each temporary database is a schema. */
public final class PostgreSqlDialect implements SqlDialect {
  private static final String WRITTEN_TABLES =
      """
      SELECT quote_ident(relname) FROM pg_class
      WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
        AND pg_relation_size(oid) > 0
      """;
  private static final String STORED_COLUMNS =
      """
      SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
      WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
      """;
  // The saved rows already show the effects of these triggers.
  private static final String SWITCH_TRIGGERS =
      """
      SELECT format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
      FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
      WHERE relnamespace = current_schema()::regnamespace AND NOT tgisinternal AND tgenabled = 'O'
      """;
  private static final String RESTORE_COUNTERS =
      """
      SELECT format('SELECT setval(%L, %s, %L)', quote_ident(sequencename),
                    coalesce(last_value, start_value), last_value IS NOT NULL)
      FROM pg_sequences WHERE schemaname = current_schema()
      """;

  private static final String CUSTOM_LOGIC_QUERY =
      """
      SELECT proname FROM pg_proc WHERE pronamespace = current_schema()::regnamespace
      UNION ALL SELECT typname FROM pg_type
        WHERE typnamespace = current_schema()::regnamespace AND typtype = 'd'
      UNION ALL SELECT conname FROM pg_constraint
        WHERE connamespace = current_schema()::regnamespace AND contype = 'x'
      UNION ALL SELECT relname FROM pg_class c
        WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p')
          AND (relhasrules OR relhassubclass OR relrowsecurity
            OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal))
      """;

  @Override
  public String getId() {
    return "postgresql";
  }

  @Override
  public String getProductName() {
    return "PostgreSQL";
  }

  @Override
  public Driver createDriver() {
    return new org.postgresql.Driver();
  }

  @Override
  public Optional<String> findMissingGrant(SQLException error) {
    return "42501".equals(error.getSQLState())
        ? Optional.of("GRANT CONNECT, CREATE, TEMPORARY ON DATABASE name TO user")
        : Optional.empty();
  }

  @Override
  public SchemaCatalog readCatalog(Connection owner) throws SQLException {
    return CatalogReader.read(
        owner,
        SchemaCatalog.StorageModel.HEAP,
        CUSTOM_LOGIC_QUERY,
        "SELECT pg_get_constraintdef(oid) FROM pg_constraint"
            + " WHERE connamespace = current_schema()::regnamespace AND contype = 'c'");
  }

  @Override
  public String getCreateSchemaSql(String name) {
    return "CREATE SCHEMA " + name;
  }

  @Override
  public void dropSchema(Connection admin, String name) throws SQLException {
    SqlExecutor.executeScript(
        admin,
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = '%s';
        DROP SCHEMA IF EXISTS %s CASCADE
        """
            .formatted(name, name));
  }

  @Override
  public String getSessionSetupSql(String schemaName, boolean waitsIndefinitely) {
    return """
    SET search_path = %s; SET application_name = %s;
    SET lock_timeout = %d; SET synchronous_commit = off
    """
        .formatted(schemaName, schemaName, waitsIndefinitely ? 0 : 2_000);
  }

  @Override
  public String translateDdl(String ddl) {
    return ddl;
  }

  @Override
  public String getSetNextIdSql(String table, long id) {
    return "SELECT setval(pg_get_serial_sequence('" + table + "', 'id'), " + id + ", false)";
  }

  // DELETE would leave dead tuples, which change the row order from one schedule to the next.
  @Override
  public SchemaReset captureInitialState(Connection owner) throws SQLException {
    List<String> restoreStatements = SqlExecutor.queryStrings(owner, RESTORE_COUNTERS);
    List<String> inserts = new ArrayList<>();
    for (String table : SqlExecutor.queryStrings(owner, WRITTEN_TABLES)) {
      String seed = SqlDialect.createSeedTableName();
      String columns =
          SqlExecutor.RUNNER.query(owner, STORED_COLUMNS, new ScalarHandler<String>(), table);
      SqlExecutor.executeScript(
          owner, "CREATE TEMPORARY TABLE %s AS SELECT %s FROM %s".formatted(seed, columns, table));
      inserts.add(
          "%s_in AS (INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE TABLE %s)"
              .formatted(seed, table, columns, seed));
    }
    if (!inserts.isEmpty()) {
      // In one statement, foreign keys are checked only at the end.
      List<String> triggers = SqlExecutor.queryStrings(owner, SWITCH_TRIGGERS);
      triggers.forEach(sql -> restoreStatements.add(sql.replace(" ENABLE ", " DISABLE ")));
      restoreStatements.add("WITH " + String.join(", ", inserts) + " SELECT 1");
      restoreStatements.addAll(triggers);
    }
    return () -> {
      List<String> written = SqlExecutor.queryStrings(owner, WRITTEN_TABLES);
      String truncateSql =
          written.isEmpty() ? "" : "TRUNCATE " + String.join(",", written) + " CASCADE;";
      SqlExecutor.executeScript(owner, truncateSql + String.join(";", restoreStatements));
    };
  }

  @Override
  public long getSessionId(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getBackendPID();
  }

  @Override
  public Optional<LockWait> findLockWait(Connection admin, long session, Set<Long> peers)
      throws SQLException {
    return SqlExecutor.queryStrings(admin, "SELECT unnest(pg_blocking_pids(" + session + "))")
        .stream()
        .map(Long::valueOf)
        .filter(peers::contains)
        .findFirst()
        .map(LockWait.BlockedBy::new);
  }

  @Override
  public void cancelStatement(Connection connection) throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }
}
