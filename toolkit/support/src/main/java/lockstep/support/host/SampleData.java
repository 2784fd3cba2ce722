package lockstep.support.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.sql.SQLException;
import lockstep.race.db.Database;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.SqlFormatter;
import lockstep.support.WebApplication;
import org.h2.util.ScriptReader;

/** Creates a database with an application's sample rows. Checks start with empty tables instead. */
public final class SampleData {
  private SampleData() {}

  /** Creates the database on the engine that the system property {@code lockstep.db} selects. */
  public static Database of(WebApplication application) throws SQLException, IOException {
    return of(application, DatabaseEngine.fromSystemProperty());
  }

  /**
   * Creates a database from the application's {@code schema.sql} and optional {@code seed.sql}. The
   * caller must close it.
   *
   * @throws SQLException if a statement fails; the message names its file and its first line
   */
  public static Database of(WebApplication application, DatabaseEngine engine)
      throws SQLException, IOException {
    Class<?> anchor = application.getClass();
    Database database = createDatabase(Schema.beside(anchor), engine);
    try (InputStream seed = anchor.getResourceAsStream("seed.sql")) {
      if (seed != null) {
        runStatements(database, "seed.sql", new String(seed.readAllBytes(), UTF_8));
      }
      return database;
    } catch (SQLException | IOException e) {
      database.close();
      throw e;
    }
  }

  private static Database createDatabase(Schema schema, DatabaseEngine engine) throws SQLException {
    try {
      return Database.create(schema, engine);
    } catch (SQLException e) {
      // The schema runs as one script, so it is repeated to locate the statement that fails.
      if (schema.ownScripts().isEmpty()) {
        try (Database empty = Database.create(new Schema("SELECT 1"), engine)) {
          runStatements(empty, "schema.sql", schema.script());
        }
      }
      throw e;
    }
  }

  private static void runStatements(Database database, String fileName, String script)
      throws SQLException {
    ScriptReader reader = new ScriptReader(new StringReader(script));
    // Comments become spaces, so offsets in a statement are also valid in the script.
    reader.setSkipRemarks(true);
    int offset = 0;
    for (String sql = reader.readStatement(); sql != null; sql = reader.readStatement()) {
      int end = offset + sql.length();
      int start = end - sql.stripLeading().length();
      try {
        if (start < end) {
          database.runScript(script.substring(start, end));
        }
      } catch (SQLException e) {
        long lineNumber = script.substring(0, start + 1).lines().count();
        throw new SQLException(
            fileName + ":" + lineNumber + ": " + SqlFormatter.getShortMessage(e),
            e.getSQLState(),
            e);
      }
      offset = end + 1;
    }
  }
}
