package lockstep.race.internal.db;

import java.sql.SQLException;

/** The saved tables, rows and counters of a temporary database. */
public interface DatabaseImage extends AutoCloseable {
  /** Returns a database with the saved contents. Close it before the next call. */
  DatabaseBackend createBackend() throws SQLException;

  /** Returns false if a schedule has changed the database in a way that cannot be undone. */
  default boolean isUsable() {
    return true;
  }

  @Override
  default void close() throws SQLException {}
}
