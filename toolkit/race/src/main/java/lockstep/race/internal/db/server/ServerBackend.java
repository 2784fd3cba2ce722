package lockstep.race.internal.db.server;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DatabaseImage;
import lockstep.race.internal.db.LockWaitDetector;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.SqlExecutor;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import lockstep.race.jdbc.SqlStatement;
import org.jspecify.annotations.Nullable;

/** One use of a {@link PooledSchema}, which is reset afterwards for the next use. */
final class ServerBackend implements DatabaseBackend {
  private static final Pattern DDL_PATTERN =
      Pattern.compile("(?i)(^|;)\\s*(ALTER|CREATE|DROP|RENAME)\\b", Pattern.MULTILINE);

  private final SchemaPool pool;
  private final SqlDialect dialect;
  private final PooledSchema schema;
  private final SchemaOwner owner;
  private final Map<Connection, Connection> borrowedByProxy = new ConcurrentHashMap<>();
  private final Set<Long> sessions = ConcurrentHashMap.newKeySet();
  private volatile boolean reusable = true;
  private volatile boolean hasCancelledStatement;
  private volatile boolean closed;

  ServerBackend(SchemaPool pool, PooledSchema schema, SchemaOwner owner) {
    this.owner = owner;
    this.pool = pool;
    this.dialect = pool.getDialect();
    this.schema = schema;
  }

  @Override
  public Connection getOwnerConnection(String sql) throws SQLException {
    requireOpen();
    checkStatement(sql);
    return schema.owner;
  }

  @Override
  public void setNextId(String table, long id) throws SQLException {
    requireOpen();
    SqlExecutor.executeScript(schema.owner, dialect.getSetNextIdSql(table, id));
  }

  @Override
  public Connection connect() throws SQLException {
    requireOpen();
    for (Connection earlier : List.copyOf(borrowedByProxy.keySet())) {
      if (earlier.isClosed()) {
        borrowedByProxy.remove(earlier);
      }
    }
    Connection connection = schema.pool.getConnection();
    Connection proxy =
        Interceptor.around(new ConnectionSource(() -> connection), this::checkAndProceed)
            .getConnection();
    borrowedByProxy.put(proxy, connection);
    sessions.add(dialect.getSessionId(connection));
    return proxy;
  }

  @Override
  public LockWaitDetector createLockWaitDetector(Connection proxy) throws SQLException {
    Connection connection = borrowedByProxy.getOrDefault(proxy, proxy);
    return new ServerLockWaitDetector(
        connection, connection.isClosed() ? -1 : dialect.getSessionId(connection));
  }

  @Override
  public synchronized DatabaseImage saveImage() throws SQLException {
    requireOpen();
    schema.reset = dialect.captureInitialState(schema.owner);
    // A migration tool may have changed the settings of its session.
    schema.pool.getHikariPoolMXBean().softEvictConnections();
    closed = true;
    return new SchemaImage(pool, schema);
  }

  @Override
  public SchemaCatalog readCatalog() throws SQLException {
    return dialect.readCatalog(schema.owner);
  }

  @Override
  public synchronized void close() throws SQLException {
    if (closed) {
      return;
    }
    closed = true;
    owner.release(schema, reusable && tryReset());
  }

  private @Nullable Object checkAndProceed(JdbcCall call) throws SQLException {
    if (call.kind() == CallKind.EXECUTE) {
      for (SqlStatement statement : call.getStatements()) {
        checkStatement(statement.sql());
      }
    }
    return call.proceed();
  }

  private void checkStatement(String sql) throws SQLException {
    ForeignSchemaGuard.requireOwnSchema(sql, schema.name);
    if (DDL_PATTERN.matcher(sql).find()) {
      reusable = false;
    }
  }

  private boolean tryReset() {
    try {
      // A request to cancel may arrive late and cancel the connection's next statement.
      if (hasCancelledStatement) {
        schema.pool.getHikariPoolMXBean().softEvictConnections();
      }
      for (Connection connection : borrowedByProxy.values()) {
        connection.close();
      }
      schema.reset.run();
      return true;
    } catch (SQLException resetFailure) {
      return false;
    }
  }

  // The schema may belong to the next schedule by now.
  private void requireOpen() throws SQLException {
    if (closed) {
      throw new SQLException("The database has been closed", "08003");
    }
  }

  private final class ServerLockWaitDetector implements LockWaitDetector {
    private final Connection connection;
    private final long session;

    ServerLockWaitDetector(Connection connection, long session) {
      this.connection = connection;
      this.session = session;
    }

    @Override
    public long getSessionId() {
      return session;
    }

    @Override
    public void cancel(Thread statementThread) {
      hasCancelledStatement = true;
      try {
        dialect.cancelStatement(connection);
      } catch (SQLException cancelFailure) {
        statementThread.interrupt();
      }
    }

    @Override
    public Observation startObservation() {
      return () -> pool.findLockWait(session, sessions);
    }
  }
}
