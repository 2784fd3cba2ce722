package course.pessimistic.locks;

import course.pessimistic.sql.Rows;
import course.pessimistic.sql.SqlErrors;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.jspecify.annotations.Nullable;

/**
 * The gateway to the table {@code processes}. A process is one business transaction of one user: an
 * open form, or a map session. It is running while it has a row, and its id is never reused.
 */
public final class Processes {
  /** The program that a process runs. */
  public enum Program {
    FORM,
    MAP,
    COMPRESS
  }

  /** A running process. */
  public record Living(long id, String userName, Program program) {}

  private final DataSource database;
  private final QueryRunner sql;

  public Processes(DataSource database) {
    this.database = database;
    this.sql = new QueryRunner(database);
  }

  /** Starts a process and returns its id. */
  public long start(String userName, Program program) throws SQLException {
    return insert(userName, null, program);
  }

  /**
   * Gets or starts the user's map session, and returns its process id. Concurrent requests get the
   * same id, on any server.
   */
  public long sitAtTheMap(String userName) throws SQLException {
    while (true) {
      Optional<Long> running = atTheMap(userName);
      if (running.isPresent()) {
        return running.get();
      }
      try {
        return insert(userName, userName, Program.MAP);
      } catch (SQLException e) {
        // A duplicate key means that a concurrent request has started the session, so query again.
        if (!SqlErrors.isDuplicateKey(e)) {
          throw e;
        }
      }
    }
  }

  private long insert(String userName, @Nullable String mapUser, Program program)
      throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO processes (user_name, map_user, program) VALUES (?, ?, ?)",
                new String[] {"id"})) {
      insert.setString(1, userName);
      insert.setString(2, mapUser);
      insert.setString(3, program.name());
      insert.executeUpdate();
      try (ResultSet keys = insert.getGeneratedKeys()) {
        keys.next();
        return keys.getLong(1);
      }
    }
  }

  /** Returns the process, or empty if it is not running. */
  public Optional<Living> find(long processId) throws SQLException {
    return sql.query(
        "SELECT id, user_name, program FROM processes WHERE id = ?",
        Rows.first(Processes::readProcess),
        processId);
  }

  /** Finds the user's map session, and returns its process id, or empty if there is none. */
  public Optional<Long> atTheMap(String userName) throws SQLException {
    return sql.query(
        "SELECT id FROM processes WHERE user_name = ? AND program = 'MAP' ORDER BY id",
        Rows.first(row -> row.getLong("id")),
        userName);
  }

  public List<Living> all() throws SQLException {
    return sql.query(
        "SELECT id, user_name, program FROM processes ORDER BY id",
        Rows.all(Processes::readProcess));
  }

  /** Returns a description such as "alice (process 7)". */
  public String describe(long processId) throws SQLException {
    return find(processId)
        .map(process -> process.userName() + " (process " + processId + ")")
        .orElse("process " + processId + " (terminated)");
  }

  /**
   * Terminates the process as a crash would: any locks that it still holds stay in their tables.
   */
  public void remove(long processId) throws SQLException {
    sql.update("DELETE FROM processes WHERE id = ?", processId);
  }

  private static Living readProcess(ResultSet row) throws SQLException {
    return new Living(
        row.getLong("id"), row.getString("user_name"), Program.valueOf(row.getString("program")));
  }
}
