package lockstep.race.internal.db.server;

import java.sql.SQLException;

/** Takes a schema back after one use. */
interface SchemaOwner {
  /** {@code isReset} tells whether the schema has its initial contents again. */
  void release(PooledSchema schema, boolean isReset) throws SQLException;
}
