package course.identity;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/**
 * Counters in the table {@code id_counter}. Each row has a counter's {@code name} and its {@code
 * next_id}, the lowest id that has not been reserved. Several servers and threads use this class
 * concurrently, on H2 or on PostgreSQL. No call leaves a connection open.
 */
public final class KeyTable implements BlockSource {
  private static final long FIRST_ID = 1;

  private final QueryRunner sql = new QueryRunner();
  private final DataSource database;

  public KeyTable(DataSource database) {
    this.database = database;
  }

  /**
   * Reserves {@code size} consecutive ids, from the counter's {@code next_id} on, that no other
   * caller receives. The reservation is committed when this returns, and other counters are
   * unchanged.
   *
   * <p>A counter that has no row yet gets one, and starts at 1.
   *
   * @param counter any name
   * @param size the number of ids, at least 1
   * @return the first id of the block
   * @throws SQLException if the database fails, but not because another server reserves ids too
   * @see OwnTransaction
   * @see SqlErrors
   */
  @Override
  public long reserve(String counter, int size) throws SQLException {
    // TODO 1.7, step 2
    return OwnTransaction.run(database, connection -> advanceCounter(connection, counter, size));
  }

  private long advanceCounter(Connection connection, String counter, int size) throws SQLException {
    // TODO 1.7, step 1
    Long firstId =
        sql.query(
            connection,
            "SELECT next_id FROM id_counter WHERE name = ?",
            new ScalarHandler<>(),
            counter);
    if (firstId == null) {
      sql.update(
          connection,
          "INSERT INTO id_counter (name, next_id) VALUES (?, ?)",
          counter,
          FIRST_ID + size);
      return FIRST_ID;
    }
    sql.update(
        connection, "UPDATE id_counter SET next_id = ? WHERE name = ?", firstId + size, counter);
    return firstId;
  }
}
