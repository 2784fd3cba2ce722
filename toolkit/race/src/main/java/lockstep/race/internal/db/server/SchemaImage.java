package lockstep.race.internal.db.server;

import java.sql.SQLException;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DatabaseImage;

/** A schema that an application has migrated. It is reset for each use, and never pooled. */
final class SchemaImage implements DatabaseImage, SchemaOwner {
  private final SchemaPool pool;
  private final PooledSchema schema;
  private volatile boolean isUsable = true;

  SchemaImage(SchemaPool pool, PooledSchema schema) {
    this.pool = pool;
    this.schema = schema;
  }

  @Override
  public DatabaseBackend createBackend() {
    return new ServerBackend(pool, schema, this);
  }

  @Override
  public boolean isUsable() {
    return isUsable;
  }

  @Override
  public void release(PooledSchema released, boolean isReset) {
    isUsable &= isReset;
  }

  @Override
  public void close() throws SQLException {
    isUsable = false;
    pool.drop(schema);
  }
}
