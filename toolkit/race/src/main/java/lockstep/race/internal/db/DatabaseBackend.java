package lockstep.race.internal.db;

import java.sql.Connection;
import java.sql.SQLException;

/** One temporary database. Implementations contain all that differs between engines. */
public interface DatabaseBackend extends AutoCloseable {
  /** Returns the auto-commit connection that created the tables, for executing {@code sql}. */
  Connection getOwnerConnection(String sql) throws SQLException;

  void setNextId(String table, long id) throws SQLException;

  /** Opens an auto-commit, READ COMMITTED connection for the code under test. */
  Connection connect() throws SQLException;

  /** Creates the detector for a connection from {@link #connect}. */
  LockWaitDetector createLockWaitDetector(Connection connection) throws SQLException;

  /** Reads the tables and the constraints that link them. */
  SchemaCatalog readCatalog() throws SQLException;

  /** Saves the current contents. The only method that may be called afterwards is close. */
  DatabaseImage saveImage() throws SQLException;

  /** Closes every connection and discards the data. */
  @Override
  void close() throws SQLException;
}
