package lockstep.race.internal.db.h2;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import lockstep.race.internal.db.CatalogReader;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DatabaseImage;
import lockstep.race.internal.db.LockWaitDetector;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.db.SqlExecutor;
import lockstep.race.internal.model.SandboxMode;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** A private H2 database in memory. */
public final class H2Backend implements DatabaseBackend {
  private static final AtomicLong DATABASE_COUNT = new AtomicLong();

  // For the sandbox: not an administrator, so it cannot access files or define functions.
  private static final String CREATE_APPLICATION_USER =
      """
      CREATE USER application PASSWORD '';
      GRANT SELECT, INSERT, UPDATE, DELETE ON SCHEMA PUBLIC TO application
      """;

  private static final String CREATE_ADMINISTRATOR = "CREATE USER application PASSWORD '' ADMIN";
  private static final String CUSTOM_LOGIC_QUERY =
      """
      SELECT trigger_name FROM information_schema.triggers
      UNION ALL SELECT routine_name FROM information_schema.routines
      UNION ALL SELECT synonym_name FROM information_schema.synonyms
      UNION ALL SELECT column_name FROM information_schema.columns
        WHERE table_schema = 'PUBLIC' AND (column_on_update IS NOT NULL OR domain_name IS NOT NULL)
      UNION ALL SELECT schema_name FROM information_schema.schemata
        WHERE schema_name NOT IN ('PUBLIC', 'INFORMATION_SCHEMA')
      """;

  private final String url = "jdbc:h2:mem:lockstep" + DATABASE_COUNT.incrementAndGet();
  private final Connection owner;
  private final H2GateRegistry gates;

  public H2Backend(String ddl) throws SQLException {
    owner = openConnection(url + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0", "owner");
    try (Statement statement = owner.createStatement()) {
      statement.execute(SandboxMode.isEnabled() ? CREATE_APPLICATION_USER : CREATE_ADMINISTRATOR);
      statement.execute(ddl);
    } catch (SQLException e) {
      owner.close();
      throw e;
    }
    gates = new H2GateRegistry(getSession(owner).getDatabase());
    getSession(owner).getDatabase().setEventListener(gates);
  }

  @Override
  public Connection getOwnerConnection(String sql) {
    return owner;
  }

  @Override
  public void setNextId(String table, long id) throws SQLException {
    SqlExecutor.executeScript(
        owner, "ALTER TABLE " + table + " ALTER COLUMN id RESTART WITH " + id);
  }

  @Override
  public Connection connect() throws SQLException {
    // Without IFEXISTS, connecting after close would create a database and own it.
    return openConnection(url + ";IFEXISTS=TRUE", "application");
  }

  @Override
  public LockWaitDetector createLockWaitDetector(Connection connection) {
    return new H2LockWaitDetector(getSession(connection), gates);
  }

  @Override
  public SchemaCatalog readCatalog() throws SQLException {
    return CatalogReader.read(
        owner,
        SchemaCatalog.StorageModel.MV_STORE,
        CUSTOM_LOGIC_QUERY,
        "SELECT check_clause FROM information_schema.check_constraints");
  }

  @Override
  public DatabaseImage saveImage() throws SQLException {
    String mode = getSession(owner).getDatabase().getMode().getName();
    String script =
        SqlExecutor.queryStrings(owner, "SCRIPT NOPASSWORDS NOSETTINGS").stream()
            .filter(sql -> !sql.startsWith("CREATE USER") && !sql.startsWith("--"))
            .collect(Collectors.joining("\n", "SET MODE " + mode + ";\n", ""));
    return () -> new H2Backend(script);
  }

  @Override
  public void close() throws SQLException {
    SessionLocal ownerSession = getSession(owner);
    for (SessionLocal session : ownerSession.getDatabase().getSessions(false)) {
      if (session.getId() != ownerSession.getId()) {
        session.close();
      }
    }
    owner.close();
  }

  private static Connection openConnection(String url, String user) throws SQLException {
    return new JdbcConnection(url, new Properties(), user, "", false);
  }

  private static SessionLocal getSession(Connection connection) {
    return (SessionLocal) ((JdbcConnection) connection).getSession();
  }
}
