package lockstep.race.db;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DirectSqlListener;
import lockstep.race.internal.db.SqlExecutor;
import lockstep.race.jdbc.ConnectionSource;
import org.apache.commons.dbutils.handlers.MapListHandler;
import org.jspecify.annotations.Nullable;

/**
 * A temporary database. The code under test uses {@link #dataSource}. The other methods use a
 * connection of their own, so they see what is committed and commit what they write.
 */
public final class Database implements AutoCloseable {
  private final DatabaseBackend backend;

  private Database(DatabaseBackend backend) {
    this.backend = backend;
  }

  /** Creates a database on the engine of {@link DatabaseEngine#fromSystemProperty}. */
  public static Database create(Schema schema) throws SQLException {
    return create(schema, DatabaseEngine.fromSystemProperty());
  }

  /**
   * Creates a database with the schema's tables. A statement fails when it has waited two seconds
   * for a lock.
   */
  public static Database create(Schema schema, DatabaseEngine engine) throws SQLException {
    return new Database(engine.createBackend(schema, /* waitsIndefinitely= */ false));
  }

  /** For Lockstep's own use. Call {@link #create} instead. */
  public static Database of(DatabaseBackend backend) {
    return new Database(backend);
  }

  /** Returns auto-commit, READ COMMITTED connections. In the course they may only access rows. */
  public DataSource dataSource() {
    return new ConnectionSource(
        () -> {
          DirectSqlListener.notifyCurrentThread();
          return backend.connect();
        });
  }

  /** Runs statements that are separated by semicolons and have no parameters. */
  public void runScript(String script) throws SQLException {
    SqlExecutor.executeScript(getOwnerConnection(script), script);
  }

  /** Sets the next value of the table's generated column {@code id}, which must not decrease. */
  public void setNextId(String table, long id) throws SQLException {
    backend.setNextId(table, id);
  }

  /** Runs one statement and returns the number of rows that it changed. */
  public int execute(String sql, @Nullable Object... parameters) throws SQLException {
    return SqlExecutor.RUNNER.update(getOwnerConnection(sql), sql, parameters);
  }

  /** Returns the rows of a query, each keyed by column name in any letter case. */
  public List<Map<String, Object>> rows(String sql, @Nullable Object... parameters)
      throws SQLException {
    return SqlExecutor.RUNNER.query(getOwnerConnection(sql), sql, new MapListHandler(), parameters);
  }

  /** Returns the first column of a query. SQL NULL is null. */
  public <T> List<@Nullable T> column(Class<T> type, String sql, @Nullable Object... parameters)
      throws SQLException {
    return SqlExecutor.RUNNER.query(
        getOwnerConnection(sql), sql, rows -> readFirstColumn(rows, type), parameters);
  }

  /**
   * Returns the first column of a query's first row, or null if that is NULL or there is no row.
   */
  public <T> @Nullable T value(Class<T> type, String sql, @Nullable Object... parameters)
      throws SQLException {
    List<@Nullable T> values = column(type, sql, parameters);
    return values.isEmpty() ? null : values.getFirst();
  }

  /** Closes every open connection, and discards the data. */
  @Override
  public void close() throws SQLException {
    backend.close();
  }

  private Connection getOwnerConnection(String sql) throws SQLException {
    DirectSqlListener.notifyCurrentThread();
    return backend.getOwnerConnection(sql);
  }

  private static <T> List<@Nullable T> readFirstColumn(ResultSet rows, Class<T> type)
      throws SQLException {
    List<@Nullable T> values = new ArrayList<>();
    while (rows.next()) {
      values.add(rows.getObject(1) == null ? null : type.cast(readFirstValue(rows, type)));
    }
    return values;
  }

  // PostgreSQL's getObject does not convert between integer types.
  private static Object readFirstValue(ResultSet row, Class<?> type) throws SQLException {
    if (type == Long.class) {
      return row.getLong(1);
    }
    if (type == Integer.class) {
      return row.getInt(1);
    }
    return type == String.class ? row.getString(1) : row.getObject(1, type);
  }
}
