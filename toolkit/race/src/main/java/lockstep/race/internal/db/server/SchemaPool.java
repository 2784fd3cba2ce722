package lockstep.race.internal.db.server;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import lockstep.race.db.DatabaseUnavailableException;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.LockWait;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.SqlExecutor;
import org.apache.commons.dbutils.DbUtils;

/** Creates, reuses and drops the temporary schemas of one JVM on one server. */
public final class SchemaPool {
  private static final int MAX_IDLE_SCHEMAS = 4;

  private final ServerAddress address;
  private final SqlDialect dialect;
  private final String prefix;
  private final Connection admin;
  private final List<PooledSchema> idleSchemas = new ArrayList<>();

  /**
   * Connects, and verifies that the user has the required privileges.
   *
   * @param parentPrefix the start of the name of each schema
   * @throws DatabaseUnavailableException if the server cannot be used
   */
  public SchemaPool(String url, String password, String parentPrefix) {
    address = new ServerAddress(url, password);
    dialect = address.dialect;
    prefix = parentPrefix + createUniqueSuffix();
    try {
      admin = address.connect();
    } catch (SQLException e) {
      throw address.translateException(e);
    }
    try {
      dialect.findLockWait(admin, dialect.getSessionId(admin), Set.of());
      dialect.dropSchema(admin, createSchema());
    } catch (SQLException e) {
      DbUtils.closeQuietly(admin);
      throw address.translateException(e);
    }
  }

  public SqlDialect getDialect() {
    return dialect;
  }

  /** Returns the prefix of all schemas that {@link #close} drops. */
  public String getPrefix() {
    return prefix;
  }

  /** Returns a database on an idle or a new schema that was created by {@code ddl}. */
  public DatabaseBackend acquire(String ddl, boolean waitsIndefinitely) throws SQLException {
    PooledSchema.PoolKey key = new PooledSchema.PoolKey(ddl, waitsIndefinitely);
    synchronized (this) {
      for (PooledSchema schema : idleSchemas) {
        if (schema.key.equals(key)) {
          idleSchemas.remove(schema);
          return new ServerBackend(this, schema, this::release);
        }
      }
    }
    return new ServerBackend(this, new PooledSchema(address, createSchema(), key), this::release);
  }

  /** Drops every schema with this pool's prefix, including those of child JVMs. */
  public synchronized void close() {
    try (admin) {
      idleSchemas.forEach(PooledSchema::disconnect);
      for (String name :
          SqlExecutor.queryStrings(admin, "SELECT schema_name FROM information_schema.schemata")) {
        if (name.startsWith(prefix)) {
          dialect.dropSchema(admin, name);
        }
      }
    } catch (SQLException e) {
      throw address.translateException(e);
    }
  }

  private synchronized void release(PooledSchema schema, boolean isReset) throws SQLException {
    if (!isReset) {
      drop(schema);
      return;
    }
    idleSchemas.add(schema);
    if (idleSchemas.size() > MAX_IDLE_SCHEMAS) {
      drop(idleSchemas.removeFirst());
    }
  }

  synchronized void drop(PooledSchema schema) throws SQLException {
    schema.disconnect();
    dialect.dropSchema(admin, schema.name);
  }

  synchronized Optional<LockWait> findLockWait(long sessionId, Set<Long> peerSessionIds) {
    try {
      return dialect.findLockWait(admin, sessionId, peerSessionIds);
    } catch (SQLException e) {
      throw address.translateException(e);
    }
  }

  private synchronized String createSchema() throws SQLException {
    String name = prefix + createUniqueSuffix();
    SqlExecutor.executeScript(admin, dialect.getCreateSchemaSql(name));
    return name;
  }

  private static String createUniqueSuffix() {
    return "_" + UUID.randomUUID().toString().substring(24);
  }
}
