package lockstep.race.db;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.server.SchemaPool;

/**
 * A PostgreSQL or MariaDB server that replaces H2. Lockstep uses only schemas that it creates there
 * under unique names, and drops them when the JVM exits.
 */
public final class DatabaseServer implements DatabaseEngine, AutoCloseable {
  /** The system property that holds the server's JDBC URL. */
  public static final String URL_PROPERTY = "lockstep.db";

  /** The environment variable that holds the password. */
  public static final String PASSWORD_VARIABLE = "LOCKSTEP_DB_PASSWORD";

  private static final String PREFIX_PROPERTY = "lockstep.db.prefix";
  private static final Map<String, DatabaseServer> OPEN_SERVERS = new HashMap<>();

  private final String url;
  private final SchemaPool schemas;

  private DatabaseServer(String url) {
    this.url = url;
    String password = Objects.requireNonNullElse(System.getenv(PASSWORD_VARIABLE), "");
    schemas = new SchemaPool(url, password, System.getProperty(PREFIX_PROPERTY, "lockstep"));
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /**
   * Connects, or returns the open instance for this URL.
   *
   * @throws DatabaseUnavailableException if the server is unreachable, its driver is missing, or
   *     the user lacks a required privilege
   */
  public static DatabaseServer connect(String url) {
    synchronized (OPEN_SERVERS) {
      return OPEN_SERVERS.computeIfAbsent(url, DatabaseServer::new);
    }
  }

  @Override
  public String getProductName() {
    return schemas.getDialect().getProductName();
  }

  /** The child's schemas are dropped together with this JVM's, so the child may be killed. */
  @Override
  public Map<String, String> getChildProperties() {
    return Map.of(URL_PROPERTY, url, PREFIX_PROPERTY, schemas.getPrefix());
  }

  @Override
  public DatabaseBackend createBackend(Schema schema, boolean waitsIndefinitely)
      throws SQLException {
    SqlDialect dialect = schemas.getDialect();
    String ddl =
        schema.ownScripts().getOrDefault(dialect.getId(), dialect.translateDdl(schema.script()));
    return schemas.acquire(ddl, waitsIndefinitely);
  }

  /** Drops every schema of this JVM and its children. */
  @Override
  public void close() {
    synchronized (OPEN_SERVERS) {
      if (!OPEN_SERVERS.values().remove(this)) {
        return;
      }
    }
    schemas.close();
  }
}
