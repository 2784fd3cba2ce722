package lockstep.race.db;

import java.sql.SQLException;
import java.util.Map;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.h2.H2Backend;

/** Creates each database in H2's memory. */
final class H2Engine implements DatabaseEngine {
  @Override
  public String getProductName() {
    return "H2";
  }

  @Override
  public Map<String, String> getChildProperties() {
    return Map.of();
  }

  @Override
  public DatabaseBackend createBackend(Schema schema, boolean waitsIndefinitely)
      throws SQLException {
    return new H2Backend(schema.script());
  }
}
