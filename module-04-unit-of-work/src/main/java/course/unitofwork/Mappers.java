package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import org.apache.commons.dbutils.QueryRunner;

/**
 * Each method runs one SQL statement on the row of a {@link DomainObject}.
 *
 * <p>No method commits, and none modifies the object, not even its version. All but {@link #insert}
 * throw {@link LostUpdateException} if the row does not exist or is not at the object's version.
 */
final class Mappers {
  private static final QueryRunner SQL = new QueryRunner();

  private Mappers() {}

  /** Inserts the row, with the object's version. */
  static void insert(Connection connection, DomainObject object) throws SQLException {
    switch (object) {
      case Person person -> PersonMapper.insert(connection, person);
      case Address address -> AddressMapper.insert(connection, address);
    }
  }

  /** Stores the object's values, and increments the row's version. */
  static void update(Connection connection, DomainObject object)
      throws SQLException, LostUpdateException {
    int rowCount =
        switch (object) {
          case Person person -> PersonMapper.update(connection, person);
          case Address address -> AddressMapper.update(connection, address);
        };
    requireCurrentVersion(object, rowCount == 1);
  }

  /** Deletes the row. */
  static void delete(Connection connection, DomainObject object)
      throws SQLException, LostUpdateException {
    executeVersionedWrite(connection, "DELETE FROM %s WHERE id = ? AND version = ?", object);
  }

  /** Increments the row's version without changing its other columns. */
  static void raiseVersion(Connection connection, DomainObject object)
      throws SQLException, LostUpdateException {
    executeVersionedWrite(
        connection, "UPDATE %s SET version = version + 1 WHERE id = ? AND version = ?", object);
  }

  /** Checks the row's version with a plain read, which neither takes a lock nor waits for one. */
  static void checkVersion(Connection connection, DomainObject object)
      throws SQLException, LostUpdateException {
    queryAndCheckVersion(connection, "SELECT version FROM %s WHERE id = ?", object);
  }

  /** Checks the row's version and, like a write, locks the row until the transaction ends. */
  static void lock(Connection connection, DomainObject object)
      throws SQLException, LostUpdateException {
    queryAndCheckVersion(connection, "SELECT version FROM %s WHERE id = ? FOR UPDATE", object);
  }

  private static void executeVersionedWrite(Connection connection, String sql, DomainObject object)
      throws SQLException, LostUpdateException {
    int rowCount =
        SQL.update(connection, sql.formatted(object.table()), object.getId(), object.getVersion());
    requireCurrentVersion(object, rowCount == 1);
  }

  private static void queryAndCheckVersion(Connection connection, String sql, DomainObject object)
      throws SQLException, LostUpdateException {
    boolean versionMatches =
        SQL.query(
            connection,
            sql.formatted(object.table()),
            row -> row.next() && row.getLong("version") == object.getVersion(),
            object.getId());
    requireCurrentVersion(object, versionMatches);
  }

  private static void requireCurrentVersion(DomainObject object, boolean isCurrent)
      throws LostUpdateException {
    if (!isCurrent) {
      throw new LostUpdateException(object.table(), object.getId());
    }
  }
}
