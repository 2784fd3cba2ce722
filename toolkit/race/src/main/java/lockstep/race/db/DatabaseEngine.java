package lockstep.race.db;

import java.sql.SQLException;
import java.util.Map;
import lockstep.race.internal.db.DatabaseBackend;

/** Where temporary databases are created: in H2's memory, or on a {@link DatabaseServer}. */
public sealed interface DatabaseEngine permits H2Engine, DatabaseServer {
  /** The in-memory engine, which needs no configuration. */
  DatabaseEngine H2 = new H2Engine();

  /**
   * Returns the server whose URL is in the system property {@code lockstep.db}, or else H2.
   *
   * @throws DatabaseUnavailableException if that server cannot be used
   */
  static DatabaseEngine fromSystemProperty() {
    String url = System.getProperty(DatabaseServer.URL_PROPERTY);
    return url == null || url.isBlank() ? H2 : DatabaseServer.connect(url);
  }

  /** Returns "H2", "PostgreSQL" or "MariaDB". */
  String getProductName();

  /** Returns the system properties with which a child JVM uses this engine; none for H2. */
  Map<String, String> getChildProperties();

  /**
   * For Lockstep's own use. Call {@link Database#create} instead.
   *
   * @param waitsIndefinitely whether lock waits have no timeout, as the scheduler requires
   */
  DatabaseBackend createBackend(Schema schema, boolean waitsIndefinitely) throws SQLException;
}
